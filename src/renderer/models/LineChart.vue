<script setup lang="ts">
import { line } from 'd3-shape';
import { computed } from 'vue';
import ChartLegend from './ChartLegend.vue';
import PlotFrame from './PlotFrame.vue';

export interface Line {
  label: string;
  colour: string;
  points: [x: number, y: number][];
  /** Shown in the legend. */
  value?: string;
  dashed?: boolean;
}

const props = defineProps<{
  label: string;
  xTitle: string;
  yTitle: string;
  xDomain: number[];
  height: number;
  lines: Line[];
  /** The label of the line that stands out. The legend is then the caller's. */
  stressed?: string;
  /** The vertical axis need not reach zero. */
  zoomed?: boolean;
}>();

const yDomain = computed(() => {
  const values = props.lines.flatMap(({ points }) => points.map(([, y]) => y));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // A loss term just below zero is not worth a further step of the axis.
  return [(props.zoomed && least < most) || least < -most / 30 ? least : 0, most];
});
const backToFront = computed(() =>
  props.lines.toSorted((a, b) => Number(a.label === props.stressed) - Number(b.label === props.stressed)),
);
</script>

<template>
  <figure>
    <PlotFrame
      v-slot="{ x, y }"
      :label="label"
      :x-title="xTitle"
      :y-title="yTitle"
      :x-domain="xDomain"
      :y-domain="yDomain"
      :height="height"
    >
      <path
        v-for="each in backToFront"
        :key="each.label"
        :class="{ dashed: each.dashed, stressed: each.label === stressed, faint: stressed && each.label !== stressed }"
        :style="{ stroke: each.colour }"
        :d="line()(each.points.map(([across, up]) => [x(across), y(up)]))!"
      >
        <title>{{ each.label }}</title>
      </path>
    </PlotFrame>
    <ChartLegend v-if="!stressed" :entries="lines" />
  </figure>
</template>

<style scoped>
path {
  fill: none;
  stroke-width: 1.5;
  stroke-linejoin: round;
}
.dashed {
  stroke-dasharray: 4 3;
}
.stressed {
  stroke-width: 2.5;
}
.faint:not(:hover) {
  opacity: 0.6;
}
</style>
