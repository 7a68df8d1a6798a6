<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import { capitalise, formatBytes, formatCount, formatList, formatPercent, safeText } from '../../shared/format.ts';
import HostChips from '../findings/HostChips.vue';
import { UiBadge, UiPanel, UiStackedBar } from '../ui/index.ts';
import { gradeOf, healthNotes } from './health.ts';

const OUTCOME_COLOURS = {
  decoded: 'var(--success)',
  duplicated: 'var(--neutral)',
  truncated: 'var(--warning-fill)',
  unsupported: 'var(--severity-low)',
  damaged: 'var(--danger)',
};
const NOTES_SHOWN = 2;
const FILES_SHOWN = 4;

const { analysis } = defineProps<{ analysis: Analysis }>();
const expanded = ref(false);
const grade = computed(() => gradeOf(analysis));
const notes = computed(() => healthNotes(analysis.health));
const outcomes = computed(() =>
  Object.entries(OUTCOME_COLOURS)
    .map(([name, colour]) => ({ name, colour, amount: analysis.health.frames[name as keyof typeof OUTCOME_COLOURS] }))
    .filter(({ amount }) => amount > 0),
);
</script>

<template>
  <UiPanel title="Capture health">
    <template #actions
      ><UiBadge :tone="grade.tone">{{ grade.label }}</UiBadge></template
    >
    <div class="stack">
      <UiStackedBar :parts="outcomes" />
      <ul class="outcomes small">
        <li
          v-for="{ name, colour, amount } in outcomes"
          :key="name"
          class="row"
          :title="`${formatCount(amount)} frames`"
        >
          <span class="key" :style="{ background: colour }" />{{ capitalise(name) }}
          <span class="muted">{{ formatPercent(amount / analysis.capture.packets) }}</span>
        </li>
      </ul>
      <ul v-if="notes.length" class="bullets small muted">
        <li v-for="note in expanded ? notes : notes.slice(0, NOTES_SHOWN)" :key="note">{{ safeText(note) }}</li>
      </ul>
      <button v-if="notes.length > NOTES_SHOWN" type="button" class="link small" @click="expanded = !expanded">
        {{ expanded ? 'Show fewer' : `Show all ${notes.length} limits` }}
      </button>
      <dl class="facts small">
        <dt>Link type</dt>
        <dd>{{ formatList(analysis.capture.linkTypes) || 'None' }}</dd>
        <template v-if="analysis.network.localNetworks.length">
          <dt>Local networks</dt>
          <dd>{{ formatList(analysis.network.localNetworks, 4) }}</dd>
        </template>
        <template v-if="analysis.network.gateways.length">
          <dt>Gateway</dt>
          <dd><HostChips :ids="analysis.network.gateways" /></dd>
        </template>
      </dl>
      <ul class="files small" aria-label="Capture files">
        <li
          v-for="(file, index) in analysis.capture.files.slice(0, FILES_SHOWN)"
          :key="index"
          class="row"
          :title="`SHA-256 ${file.sha256}`"
        >
          <bdi class="grow truncate">{{ safeText(file.name) }}</bdi>
          <span class="muted number">{{ file.format }} · {{ formatBytes(file.size) }}</span>
        </li>
        <li v-if="analysis.capture.files.length > FILES_SHOWN" class="muted">
          and {{ formatCount(analysis.capture.files.length - FILES_SHOWN) }} more
        </li>
      </ul>
    </div>
  </UiPanel>
</template>

<style scoped>
.outcomes {
  display: flex;
  flex-wrap: wrap;
  gap: 2px var(--space-4);
}
.outcomes li {
  gap: 6px;
}
.files {
  padding-top: var(--space-2);
  border-top: 1px solid var(--border);
  line-height: 22px;
}
</style>
