<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { computed, onMounted, onUnmounted, shallowRef, useTemplateRef, watch } from 'vue';
import { formatRate, formatTime } from '../../shared/format.ts';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import type { Layer } from './layers.ts';
import { GUTTER, plotOptions } from './plot-options.ts';
import { spanOf, stack, type Timeline } from './series.ts';

const {
  timeline,
  layers,
  total = undefined,
  unit,
  height = 124,
  gutter = GUTTER.left,
  passive = false,
} = defineProps<{
  label: string;
  timeline: Timeline;
  /** Stacked from the bottom. */
  layers: Layer[];
  /** Drawn behind the layers, which are parts of it. */
  total?: Layer;
  unit: 'packets' | 'bytes';
  height?: number;
  gutter?: number;
  /** It is not of the open analysis, so it neither sets nor shows the filter on time. */
  passive?: boolean;
}>();

const filters = useFilters();
const preferences = usePreferences();
const host = useTemplateRef('host');
const hover = shallowRef<{ bucket: number; left: number; flipped: boolean } | null>(null);
let plot: uPlot | undefined;

const span = computed(() => spanOf(timeline));
const listed = computed(() => (total ? [total, ...layers] : layers));

/** The parts of the chart outside the chosen time, as CSS widths. */
const shades = computed(() => {
  const { start, end } = span.value;
  const width = (seconds: number): string => `${Math.min(Math.max(seconds / (end - start), 0), 1) * 100}%`;
  return (
    !passive && filters.time && { before: width(filters.time.start - start), after: width(end - filters.time.end) }
  );
});

function plotData(): uPlot.AlignedData {
  const stacked = stack(
    layers.map(({ values }) => values),
    total?.values ?? timeline.packets,
  );
  const backToFront = [...(total ? [total.values] : []), ...stacked.reverse()];
  // A step is drawn up to the next point, so the last bucket needs one after it.
  const times = [...timeline.packets.keys(), timeline.packets.length].map(
    (index) => timeline.start + index * timeline.step,
  );
  return [times, ...backToFront.map((values) => [...values, 0].map((value) => value / timeline.step))];
}

function brush(self: uPlot): void {
  const { left, width } = self.select;
  if (width > 0 && !passive) filters.time = { start: self.posToVal(left, 'x'), end: self.posToVal(left + width, 'x') };
  self.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
}

function follow(self: uPlot): void {
  const left = self.cursor.left ?? -1;
  const bucket = Math.floor((self.posToVal(left, 'x') - timeline.start) / timeline.step);
  const inside = left >= 0 && bucket < timeline.packets.length;
  hover.value = inside ? { bucket, left: left + gutter, flipped: left > self.width / 2 } : null;
}

function draw(): void {
  plot?.destroy();
  const colours = [...(total ? [total] : []), ...layers.toReversed()].map(({ colour }) => colour);
  const options = plotOptions({ colours, zone: preferences.zone, gutter });
  const hooks = { setSelect: [brush], setCursor: [follow] };
  plot = new uPlot({ ...options, hooks, width: host.value!.clientWidth, height }, plotData(), host.value!);
}

onMounted(draw);
onUnmounted(() => plot?.destroy());
watch([listed, () => preferences.zone, () => preferences.theme], draw, { flush: 'post' });
useResizeObserver(host, ([{ contentRect }]) => plot?.setSize({ width: contentRect.width, height }));
</script>

<template>
  <div class="time-chart" role="img" :aria-label="label" @dblclick="passive || (filters.time = null)">
    <div ref="host" class="plot" :style="{ height: `${height}px` }" />
    <div v-if="shades" class="shades" :style="{ left: `${gutter}px`, right: `${GUTTER.right}px` }">
      <span :style="{ width: shades.before }" /><span class="window" /><span :style="{ width: shades.after }" />
    </div>
    <div
      v-if="hover"
      class="readout floating small"
      :class="{ flipped: hover.flipped }"
      :style="{ left: `${hover.left}px` }"
    >
      <span class="muted">{{
        formatTime(timeline.start + hover.bucket * timeline.step, preferences.zone, timeline.step < 1 ? 3 : 0)
      }}</span>
      <template v-for="layer in listed" :key="layer.label">
        <span v-if="layer === listed[0] || layer.values[hover.bucket]" class="row">
          <span class="key" :style="{ background: layer.colour }" /><span class="grow">{{ layer.label }}</span>
          <span class="number">{{ formatRate(layer.values[hover.bucket] / timeline.step, unit) }}</span>
        </span>
      </template>
    </div>
  </div>
</template>

<style scoped>
.time-chart {
  position: relative;
  user-select: none;
}
.plot {
  overflow: hidden;
}
:deep(.u-over) {
  cursor: col-resize;
}
:deep(.u-select) {
  background: color-mix(in srgb, var(--accent) 20%, transparent);
}
.plot :deep(.u-hz .u-cursor-x) {
  border-right: 1px solid var(--text-faint);
}
.shades {
  position: absolute;
  top: 8px;
  bottom: 24px;
  display: flex;
  pointer-events: none;
}
.shades span {
  background: color-mix(in srgb, var(--surface) 70%, transparent);
}
.shades .window {
  flex: 1;
  border-inline: 1px solid var(--accent-text);
  background: color-mix(in srgb, var(--accent) 6%, transparent);
}
.readout {
  position: absolute;
  top: 0;
  display: grid;
  width: max-content;
  padding: 6px 10px;
  translate: 12px;
  pointer-events: none;
}
.flipped {
  translate: calc(-100% - 12px);
}
</style>
