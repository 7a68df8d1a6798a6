<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import { computed } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import { ATTACK_TYPE_LABELS, ATTACK_TYPES, type AttackType } from '../../shared/attack-types.ts';
import { formatCount, formatList, formatPercent } from '../../shared/format.ts';
import Sparkline from '../charts/Sparkline.vue';
import { useFindingList } from '../findings/finding-list.ts';
import { isActiveDuring, useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { SeverityChip, TypeChip, UiIconButton, UiMeter, UiPanel } from '../ui/index.ts';
import { rowsByType } from './breakdown.ts';

const { analysis } = defineProps<{ analysis: Analysis }>();
const filters = useFilters();
const list = useFindingList();
const navigation = useNavigation();
const workspace = useWorkspace();

const rows = computed(() => {
  const findings = analysis.findings.filter((finding) => isActiveDuring(finding, filters.time));
  return rowsByType(findings, analysis, workspace.hostsById);
});
/** Of the whole analysis: a type that is only hidden or filtered out was still found. */
const absent = computed(() =>
  ATTACK_TYPES.filter(
    (type) => ![...(workspace.stored?.findings ?? []), ...workspace.findings].some((finding) => finding.type === type),
  ).map((type) => ATTACK_TYPE_LABELS[type].toLowerCase()),
);

function showFindings(type: AttackType): void {
  filters.types = [type];
  list.reset();
  navigation.go('findings');
}
</script>

<template>
  <UiPanel title="By type" hint="Click a type to filter the other views">
    <table class="table">
      <thead>
        <tr>
          <th>Type</th>
          <th>Worst</th>
          <th class="number">Findings</th>
          <th class="number">Devices</th>
          <th class="number">Packets</th>
          <th colspan="2" class="share">Share of capture</th>
          <th class="course">Over time</th>
          <th><span class="visually-hidden">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="row in rows"
          :key="row.type"
          :class="{ chosen: filters.types.includes(row.type) }"
          @click="filters.toggleType(row.type)"
        >
          <th scope="row">
            <button type="button" class="row" :aria-pressed="filters.types.includes(row.type)">
              <TypeChip :type="row.type" />
            </button>
          </th>
          <td>
            <span class="row"><SeverityChip :severity="row.severity" /></span>
          </td>
          <td class="number">{{ formatCount(row.findings.length) }}</td>
          <td class="number">{{ formatCount(row.devices) }}</td>
          <td class="number">{{ formatCount(row.packets) }}</td>
          <td class="share meter">
            <UiMeter :share="row.packets / analysis.capture.packets" :colour="`var(--type-${row.type})`" />
          </td>
          <td class="percent number muted">{{ formatPercent(row.packets / analysis.capture.packets) }}</td>
          <td class="course"><Sparkline :values="row.series" :colour="`var(--type-${row.type})`" /></td>
          <td class="number">
            <UiIconButton
              small
              :icon="ArrowRight"
              :label="`List findings: ${ATTACK_TYPE_LABELS[row.type]}`"
              @click.stop="showFindings(row.type)"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="absent.length" class="absent muted small">Not found: {{ formatList(absent) }}.</p>
  </UiPanel>
</template>

<style scoped>
tbody tr {
  height: 32px;
  cursor: pointer;
}
.table tbody .chosen {
  background: var(--selected);
}
.table :is(.share, .course) {
  padding-left: var(--space-5);
}
.meter {
  width: 15%;
}
.percent {
  width: 56px;
}
.course {
  width: 24%;
}
.absent {
  padding: var(--space-2) var(--space-2) 0;
  border-top: 1px solid var(--border);
}
@container view (width < 860px) {
  .course {
    display: none;
  }
}
</style>
