<script setup lang="ts">
import { computed } from 'vue';

const { values } = defineProps<{ values: number[]; colour: string }>();
const BARS = 48;

const heights = computed(() => {
  const sums = new Array<number>(Math.min(BARS, values.length)).fill(0);
  const bucketsPerBar = values.length / sums.length;
  values.forEach((value, index) => {
    const bar = Math.floor(index / bucketsPerBar);
    sums[bar] = Math.max(sums[bar], value);
  });
  const peak = Math.max(...sums, 1);
  return sums.map((sum) => (sum ? Math.max(sum / peak, 0.1) : 0));
});
</script>

<template>
  <svg :viewBox="`0 0 ${heights.length} 1`" preserveAspectRatio="none" :fill="colour" aria-hidden="true">
    <rect v-for="(height, bar) in heights" :key="bar" :x="bar" :y="1 - height" width="0.8" :height="height" />
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 20px;
  border-bottom: 1px solid var(--border);
}
</style>
