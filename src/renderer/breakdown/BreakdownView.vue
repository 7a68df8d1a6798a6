<script setup lang="ts">
import { useMediaQuery } from '@vueuse/core';
import { computed } from 'vue';
import FindingLanes from '../charts/FindingLanes.vue';
import { typeLayer } from '../charts/layers.ts';
import { GUTTER } from '../charts/plot-options.ts';
import { seriesByType } from '../charts/series.ts';
import TimeChart from '../charts/TimeChart.vue';
import NoFindings from '../findings/NoFindings.vue';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiPanel, ViewFrame } from '../ui/index.ts';
import AttackMap from './AttackMap.vue';
import KillChains from './KillChains.vue';
import TypesPanel from './TypesPanel.vue';

const filters = useFilters();
const preferences = usePreferences();
const workspace = useWorkspace();

const tall = useMediaQuery('(height > 960px)');
const layers = computed(() => {
  const findings = workspace.findings.filter(({ type }) => filters.allowsType(type));
  return seriesByType(findings, workspace.analysis!.timeline).map((series) => typeLayer(series, preferences.theme));
});
</script>

<template>
  <ViewFrame v-if="workspace.analysis" title="Attack types">
    <NoFindings v-if="!workspace.findings.length" />
    <template v-else>
      <TypesPanel :analysis="workspace.analysis" />
      <div v-if="filters.findings.length" class="pair" :class="{ even: workspace.analysis.killChains.length }">
        <AttackMap />
        <KillChains v-if="workspace.analysis.killChains.length" :chains="workspace.analysis.killChains" />
      </div>
      <UiPanel title="Course over time" hint="Attack packets a second. Drag across the chart to filter by time">
        <TimeChart
          label="Attack packets over time"
          :timeline="workspace.analysis.timeline"
          :layers="layers"
          unit="packets"
          :height="tall ? 260 : 140"
          :gutter="GUTTER.labelled"
        />
        <FindingLanes :findings="workspace.findings" :timeline="workspace.analysis.timeline" />
      </UiPanel>
    </template>
  </ViewFrame>
</template>

<style scoped>
.pair {
  display: grid;
  gap: var(--space-3);
}
@container view (width > 1000px) {
  .even {
    grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
  }
}
</style>
