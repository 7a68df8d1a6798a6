<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { scaleLinear, scaleSqrt } from 'd3-scale';
import { computed, useTemplateRef } from 'vue';
import { formatNumber } from '../../shared/format.ts';

const MARGIN = { top: 18, right: 14, bottom: 40, left: 52 };

const props = defineProps<{
  label: string;
  xTitle: string;
  yTitle: string;
  xDomain: number[];
  yDomain: number[];
  height: number;
  /** Whole numbers. Large ones go on a square-root scale, so that one host shows beside thousands. */
  counts?: boolean;
}>();
const { width } = useElementSize(useTemplateRef('frame'));

const x = computed(() => scaleLinear(props.xDomain, [MARGIN.left, width.value - MARGIN.right]));
const y = computed(() =>
  (props.counts && props.yDomain[1] > 50 ? scaleSqrt : scaleLinear)(props.yDomain, [
    props.height - MARGIN.bottom,
    MARGIN.top,
  ]).nice(5),
);
const yTicks = computed(() => y.value.ticks(5).filter((tick) => !props.counts || Number.isInteger(tick)));
</script>

<template>
  <div ref="frame" class="frame" :style="{ height: `${height}px` }">
    <svg v-if="width" :width="width" :height="height" role="img" :aria-label="label">
      <g v-for="tick in yTicks" :key="tick" :transform="`translate(0 ${y(tick)})`">
        <line :x1="MARGIN.left" :x2="width - MARGIN.right" />
        <text :x="MARGIN.left - 6" dy="0.32em" text-anchor="end">{{ formatNumber(tick) }}</text>
      </g>
      <text
        v-for="tick in x.ticks(width / 100)"
        :key="tick"
        :x="x(tick)"
        :y="height - MARGIN.bottom + 16"
        text-anchor="middle"
      >
        {{ formatNumber(tick) }}
      </text>
      <text :x="(MARGIN.left + width) / 2" :y="height - 6" text-anchor="middle">{{ xTitle }}</text>
      <text :transform="`translate(10 ${(height - MARGIN.bottom + MARGIN.top) / 2}) rotate(-90)`" text-anchor="middle">
        {{ yTitle }}
      </text>
      <slot :x="x" :y="y" />
    </svg>
  </div>
</template>

<style scoped>
.frame {
  position: relative;
}
svg {
  position: absolute;
}
svg :deep(text) {
  fill: var(--text-muted);
  font-size: var(--text-xs);
  font-variant-numeric: tabular-nums;
}
g > line {
  stroke: var(--border);
  shape-rendering: crispEdges;
}
</style>
