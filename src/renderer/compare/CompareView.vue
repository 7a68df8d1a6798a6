<script setup lang="ts">
import { ArrowLeftRight, Check, FolderOpen, GitCompareArrows } from '@lucide/vue';
import { computed, ref } from 'vue';
import { CHANGES, PARTS, type Change, type Part } from '../../shared/comparison.ts';
import { capitalise, formatCount } from '../../shared/format.ts';
import { analysisRef, requestKey } from '../explore/criteria.ts';
import { call } from '../ipc.ts';
import {
  attempt,
  EmptyState,
  ErrorState,
  LoadingState,
  UiButton,
  UiIconButton,
  UiSegmented,
  UiSelect,
  ViewFrame,
} from '../ui/index.ts';
import { useLatest } from '../ui/use-latest.ts';
import DifferenceTable from './DifferenceTable.vue';
import { useOtherCapture } from './other-capture.ts';

const other = useOtherCapture();
const part = ref<Part>('devices');
const change = ref<Change | 'all'>('all');
void attempt(other.refresh);

const {
  value: comparison,
  error,
  loading,
} = useLatest(
  () => requestKey([other.chosen, other.isEarlier]),
  () => {
    if (!other.chosen) return null;
    const [before, after] = other.isEarlier ? [other.chosen, analysisRef()] : [analysisRef(), other.chosen];
    return call('explore.compare', { before, after });
  },
);

const options = computed(() => [
  { value: null, label: 'Choose an analysis…' },
  ...other.candidates.map(({ analysisId, label }) => ({ value: analysisId, label })),
]);
const changes = (['all', ...CHANGES] as const).map((value) => ({ value, label: capitalise(value) }));
const items = computed(
  () =>
    comparison.value?.[part.value].items.filter((item) => change.value === 'all' || item.change === change.value) ?? [],
);
const cutOff = computed(() => {
  const differences = comparison.value?.[part.value];
  return differences ? CHANGES.reduce((sum, kind) => sum + differences.counts[kind], 0) - differences.items.length : 0;
});
</script>

<template>
  <ViewFrame
    title="Compare"
    :hint="
      comparison
        ? other.isEarlier
          ? 'What changed from the other capture to this one'
          : 'What changed from this capture to the other'
        : ''
    "
    fill
  >
    <template #toolbar>
      <span class="muted">{{ other.isEarlier ? 'Earlier capture' : 'Later capture' }}</span>
      <UiSelect v-model="other.chosenId" class="choice" aria-label="The other capture" :options="options" />
      <UiButton :icon="FolderOpen" :disabled="!!other.cancel" @click="attempt(other.analyseFile)"
        >Choose a file…</UiButton
      >
      <UiIconButton
        v-if="other.chosen"
        :icon="ArrowLeftRight"
        label="Swap earlier and later"
        @click="other.isEarlier = !other.isEarlier"
      />
    </template>
    <EmptyState
      v-if="other.cancel"
      :icon="GitCompareArrows"
      title="Analysing the other capture"
      :text="other.stage"
      aria-busy="true"
    >
      <UiButton @click="other.cancel">Cancel</UiButton>
    </EmptyState>
    <EmptyState
      v-else-if="!other.chosen"
      :icon="GitCompareArrows"
      title="Compare with another capture"
      text="Choose a capture of the same network, such as one from before the incident, to see which devices, links and services are new, gone or changed."
    />
    <ErrorState v-else-if="error" title="The captures cannot be compared" :error="error" />
    <LoadingState v-else-if="loading || !comparison" text="Comparing" />
    <template v-else>
      <div class="cards">
        <button
          v-for="name in PARTS"
          :key="name"
          type="button"
          class="card"
          :aria-pressed="part === name"
          @click="part = name"
        >
          <strong>{{ capitalise(name) }}</strong>
          <span class="counts row">
            <span v-for="(count, kind) in comparison[name].counts" :key="kind" class="muted small">
              <span class="count" :class="{ some: count && kind !== 'same' }">{{ formatCount(count) }}</span> {{ kind }}
            </span>
          </span>
        </button>
      </div>
      <div class="bar row">
        <UiSegmented v-model="change" label="Kind of change" :options="changes" />
        <span v-if="cutOff" class="muted small"
          >The largest are listed; {{ formatCount(cutOff) }} more are left out.</span
        >
      </div>
      <DifferenceTable
        v-if="items.length"
        :key="`${part} ${change}`"
        :part="part"
        :items="items"
        :inspectable="other.isEarlier"
      />
      <EmptyState
        v-else
        :icon="Check"
        :title="change === 'all' ? `The ${part} are the same` : `No ${part} are ${change}`"
      />
    </template>
  </ViewFrame>
</template>

<style scoped>
.choice {
  max-width: 560px;
}
.cards {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: var(--space-3);
  padding: var(--space-3) var(--space-4);
}
.card {
  padding: 10px var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
}
.card:hover {
  background: var(--hover);
}
.card[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--selected);
}
.counts {
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 var(--space-3);
}
.count {
  font-size: var(--text-lg);
}
.count.some {
  color: var(--text);
  font-weight: 600;
}
.bar {
  padding: 0 var(--space-4) var(--space-2);
}
</style>
