<script setup lang="ts">
import { ChevronDown, ChevronRight, Copy } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import { adviceFor } from '../../shared/advice.ts';
import type { Finding } from '../../shared/analysis.ts';
import { capitalise, formatClock, formatTime, safeText } from '../../shared/format.ts';
import { runCommand } from '../commands/registry.ts';
import NoteEditor from '../notes/NoteEditor.vue';
import ContainmentAdvice from '../report/ContainmentAdvice.vue';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { SeverityChip, TypeChip, UiIconButton } from '../ui/index.ts';
import { useFindingList } from './finding-list.ts';
import FindingFacts from './FindingFacts.vue';
import VerdictBadge from './VerdictBadge.vue';

const { finding } = defineProps<{ finding: Finding }>();
const list = useFindingList();
const preferences = usePreferences();
const workspace = useWorkspace();
const note = useTemplateRef('note');

const advice = computed(() => adviceFor(finding, workspace.hostsById));
const observed = computed(() =>
  Object.entries({ Evidence: finding.evidence, Impact: finding.impact }).filter(([, lines]) => lines.length),
);
const advised = computed(() =>
  Object.entries({ 'What to do': advice.value.doNow, 'What not to do': advice.value.doNot }).filter(
    ([, lines]) => lines.length,
  ),
);

defineExpose({ focusNote: (): void => void note.value?.focus() });
</script>

<template>
  <article class="finding-detail" aria-label="Finding" tabindex="0">
    <header>
      <div class="labels row small muted">
        <SeverityChip :severity="finding.severity" />
        <TypeChip :type="finding.type" />
        <span>{{ capitalise(finding.confidence) }} confidence</span>
        <VerdictBadge v-if="workspace.verdicts.has(finding.id)" :verdict="workspace.verdicts.get(finding.id)!" />
      </div>
      <h2>{{ safeText(finding.title) }}</h2>
      <p>{{ safeText(finding.summary) }}</p>
    </header>
    <div class="columns">
      <div class="column">
        <FindingFacts :finding="finding" :threshold="workspace.analysis!.model.threshold" />
        <section v-for="[heading, lines] in observed" :key="heading">
          <h3>{{ heading }}</h3>
          <ul class="bullets">
            <li v-for="(line, index) in lines" :key="index">{{ safeText(line) }}</li>
          </ul>
        </section>
        <section v-if="finding.events.length">
          <h3>Timeline</h3>
          <dl class="facts">
            <template v-for="({ time, text }, index) in finding.events" :key="index">
              <dt class="number" :title="formatTime(time, preferences.zone, 6)">
                {{ formatClock(time, preferences.zone) }}
              </dt>
              <dd>{{ safeText(text) }}</dd>
            </template>
          </dl>
        </section>
        <section>
          <h3>Wireshark filter</h3>
          <div class="filter">
            <code class="grow" tabindex="0">{{ safeText(finding.filter) }}</code>
            <UiIconButton small :icon="Copy" label="Copy the filter" keys="y" @click="runCommand('copy-filter')" />
          </div>
        </section>
      </div>
      <div class="column">
        <section v-for="[heading, lines] in advised" :key="heading">
          <h3>{{ heading }}</h3>
          <ul class="bullets">
            <li v-for="(line, index) in lines" :key="index">{{ safeText(line) }}</li>
          </ul>
        </section>
        <section>
          <h3>Note</h3>
          <NoteEditor ref="note" :subject="{ kind: 'finding', id: finding.id }" />
        </section>
        <section>
          <h3>
            <button
              type="button"
              class="disclosure row"
              :aria-expanded="list.showsRules"
              @click="list.showsRules = !list.showsRules"
            >
              <component :is="list.showsRules ? ChevronDown : ChevronRight" aria-hidden="true" />Containment rules
            </button>
          </h3>
          <ContainmentAdvice v-if="list.showsRules" :finding="finding" />
        </section>
      </div>
    </div>
  </article>
</template>

<style scoped>
.finding-detail {
  position: relative;
  flex: 1;
  padding: var(--space-4) var(--space-5) var(--space-5);
  overflow: auto;
  outline: none;
  overflow-wrap: anywhere;
  container: finding / inline-size;
}
header {
  max-width: 100ch;
  margin-bottom: var(--space-4);
}
.labels {
  gap: var(--space-4);
  height: 20px;
}
h2 {
  margin: 6px 0 var(--space-1);
  font-size: 18px;
  letter-spacing: -0.01em;
  line-height: 1.3;
}
h3 {
  margin-bottom: 6px;
}
.columns,
.column {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 20px 40px;
}
@container finding (width > 940px) {
  .columns {
    grid-template-columns: repeat(2, minmax(0, 720px));
  }
}
.disclosure {
  gap: var(--space-1);
  min-height: 24px;
}
.filter {
  display: flex;
  gap: var(--space-2);
  padding: var(--space-1) var(--space-1) var(--space-1) 10px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}
code {
  max-height: 120px;
  padding: 3px 0;
  overflow: auto;
}
</style>
