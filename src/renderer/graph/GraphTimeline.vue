<script setup lang="ts">
import { Pause, Play } from '@lucide/vue';
import { useIntervalFn } from '@vueuse/core';
import { computed, onBeforeUnmount, watch } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import { totalLayer, typeLayer } from '../charts/layers.ts';
import { seriesByType, spanOf } from '../charts/series.ts';
import TimeChart from '../charts/TimeChart.vue';
import { useCommands } from '../commands/registry.ts';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { UiIconButton } from '../ui/index.ts';

/** Playing the whole capture takes twelve seconds. */
const STEPS = 100;
const STEP_MS = 120;

const { analysis } = defineProps<{ analysis: Analysis }>();
const filters = useFilters();
const preferences = usePreferences();
const span = spanOf(analysis.timeline);
const length = span.end - span.start;

const total = computed(() => totalLayer(analysis.timeline.packets, preferences.theme));
const layers = computed(() =>
  seriesByType(analysis.findings, analysis.timeline).map((series) => typeLayer(series, preferences.theme)),
);

/** Moves the chosen time. Without one it chooses the first tenth, and past the end none. */
function move(steps: number): void {
  const { time } = filters;
  const shift = time ? Math.max((steps * length) / STEPS, span.start - time.start) : 0;
  if (!time) filters.time = { start: span.start, end: span.start + length / 10 };
  else filters.time = steps > 0 && time.end >= span.end ? null : { start: time.start + shift, end: time.end + shift };
}

const {
  pause,
  resume,
  isActive: playing,
} = useIntervalFn(() => move(1), STEP_MS, { immediate: false, immediateCallback: true });
const toggle = (): void => (playing.value ? pause() : resume());
watch(
  () => filters.time,
  (time) => time ?? pause(),
);
onBeforeUnmount(() => playing.value && (filters.time = null));

useCommands(() => [
  {
    id: 'graph-play',
    title: playing.value ? 'Pause the timeline' : 'Play the timeline',
    group: 'Graph',
    icon: Play,
    keys: 'space',
    run: toggle,
  },
  { id: 'graph-earlier', title: 'Earlier in the timeline', group: 'Graph', keys: '[', run: () => move(-5) },
  { id: 'graph-later', title: 'Later in the timeline', group: 'Graph', keys: ']', run: () => move(5) },
]);
</script>

<template>
  <div class="timeline row">
    <UiIconButton
      :icon="playing ? Pause : Play"
      :label="playing ? 'Pause' : 'Play the timeline'"
      keys="space"
      @click="toggle"
    />
    <TimeChart
      class="grow"
      label="Traffic over time. Drag across it to choose a time."
      :timeline="analysis.timeline"
      :total="total"
      :layers="layers"
      unit="packets"
      :height="70"
      @pointerdown="pause"
    />
  </div>
</template>

<style scoped>
.timeline {
  flex: none;
  gap: 0;
  padding: 0 var(--space-2);
  border-top: 1px solid var(--border);
}
.timeline :deep(.readout) {
  top: auto;
  bottom: 100%;
}
</style>
