<script setup lang="ts">
import { useMediaQuery } from '@vueuse/core';
import { computed, ref } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import FindingLanes from '../charts/FindingLanes.vue';
import { totalLayer, typeLayer } from '../charts/layers.ts';
import { GUTTER } from '../charts/plot-options.ts';
import { seriesByType } from '../charts/series.ts';
import TimeChart from '../charts/TimeChart.vue';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { UiPanel, UiSegmented } from '../ui/index.ts';

const UNITS = [
  { value: 'packets', label: 'Packets/s' },
  { value: 'bytes', label: 'Bytes/s' },
] as const;

const { analysis } = defineProps<{ analysis: Analysis }>();
const filters = useFilters();
const preferences = usePreferences();
const unit = ref<'packets' | 'bytes'>('packets');

const tall = useMediaQuery('(height > 960px)');
const total = computed(() => totalLayer(analysis.timeline[unit.value], preferences.theme));
const layers = computed(() => {
  if (unit.value === 'bytes') return [];
  const findings = analysis.findings.filter(({ type }) => filters.allowsType(type));
  return seriesByType(findings, analysis.timeline).map((series) => typeLayer(series, preferences.theme));
});
</script>

<template>
  <UiPanel
    title="Traffic"
    :hint="filters.time ? 'Double-click to show all of the time' : 'Drag across the chart to filter by time'"
  >
    <template #actions><UiSegmented v-model="unit" label="Unit" :options="UNITS" /></template>
    <TimeChart
      label="Traffic over time"
      :timeline="analysis.timeline"
      :total="total"
      :layers="layers"
      :unit="unit"
      :height="tall ? 190 : 124"
      :gutter="analysis.findings.length ? GUTTER.labelled : GUTTER.left"
    />
    <FindingLanes :findings="analysis.findings" :timeline="analysis.timeline" />
  </UiPanel>
</template>
