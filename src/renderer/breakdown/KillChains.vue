<script setup lang="ts">
import { computed, ref } from 'vue';
import type { KillChain } from '../../shared/analysis.ts';
import { capitalise, formatClock, safeText } from '../../shared/format.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { HostChip, TypeChip, UiButton, UiPanel } from '../ui/index.ts';

const SHOWN = { chains: 4, steps: 8 };

const { chains } = defineProps<{ chains: KillChain[] }>();
const filters = useFilters();
const navigation = useNavigation();
const preferences = usePreferences();
const workspace = useWorkspace();
const expanded = ref(false);

const matching = computed(() => {
  const wanted = new Set(filters.findings.map(({ id }) => id));
  return chains
    .filter(({ steps }) => steps.some(({ finding }) => wanted.has(finding)))
    .map(({ host, steps }) => ({
      host,
      steps: steps.map(({ stage, finding }) => ({ stage, finding: workspace.findingsById.get(finding)! })),
    }));
});
const isLong = computed(
  () => matching.value.length > SHOWN.chains || matching.value.some(({ steps }) => steps.length > SHOWN.steps),
);
const cut = <Item,>(items: Item[], limit: number): Item[] => (expanded.value ? items : items.slice(0, limit));
</script>

<template>
  <UiPanel title="Kill chain" hint="Hosts that went through several stages of an attack">
    <template #actions>
      <UiButton v-if="isLong" small variant="ghost" @click="expanded = !expanded">{{
        expanded ? 'Show fewer' : 'Show all'
      }}</UiButton>
    </template>
    <p v-if="!matching.length" class="muted">No kill chain matches the filters.</p>
    <div class="stack">
      <div v-for="{ host, steps } in cut(matching, SHOWN.chains)" :key="host">
        <HostChip :id="host" with-address />
        <ol class="steps">
          <li v-for="{ stage, finding } in cut(steps, SHOWN.steps)" :key="finding.id">
            <button type="button" class="row" @click="navigation.showFinding(finding.id)">
              <TypeChip :type="finding.type" icon-only />
              <span class="stage eyebrow">{{ capitalise(stage) }}</span>
              <span class="grow truncate" :title="safeText(finding.title)">{{ safeText(finding.title) }}</span>
              <span class="muted small number">{{ formatClock(finding.start, preferences.zone) }}</span>
            </button>
          </li>
        </ol>
      </div>
    </div>
  </UiPanel>
</template>

<style scoped>
.steps {
  margin-top: var(--space-1);
}
li {
  position: relative;
}
li::before {
  content: '';
  position: absolute;
  top: -5px;
  left: 13px;
  height: 10px;
  border-left: 1px solid var(--border-strong);
}
li button {
  width: 100%;
  height: var(--row-height);
  padding: 0 var(--space-1);
  border-radius: var(--radius);
}
li button:hover {
  background: var(--hover);
}
.stage {
  flex: none;
  width: 98px;
}
</style>
