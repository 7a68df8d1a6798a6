<script setup lang="ts">
import { computed } from 'vue';
import { outcomeOf } from '../../shared/case-wording.ts';
import type { CaseSummary } from '../../shared/cases.ts';
import { capitalise, formatDate, formatZonedTime, safeText } from '../../shared/format.ts';
import { usePreferences } from '../stores/preferences.ts';
import { SeverityChip, TypeChip, UiBadge } from '../ui/index.ts';
import CaseStatus from './CaseStatus.vue';

const { summary } = defineProps<{ summary: CaseSummary }>();
const preferences = usePreferences();
const severity = computed(() => summary.severity ?? summary.worst);
</script>

<template>
  <span class="case-row row">
    <span class="row" :title="capitalise(summary.status)"><CaseStatus :status="summary.status" /></span>
    <bdi class="title truncate">{{ safeText(summary.title) }}</bdi>
    <span v-if="summary.ticket" class="muted small truncate">{{ safeText(summary.ticket) }}</span>
    <UiBadge v-for="tag in summary.tags.slice(0, 3)" :key="tag" class="optional">{{ safeText(tag) }}</UiBadge>
    <span class="grow" />
    <span class="optional muted small truncate">{{ safeText(summary.assignee) }}</span>
    <TypeChip v-for="type in summary.latest?.types" :key="type" :type="type" icon-only />
    <span class="findings muted small number">{{ summary.latest ? outcomeOf(summary.latest) : 'no analysis' }}</span>
    <span class="severity small"><SeverityChip v-if="severity" :severity="severity" /></span>
    <span class="muted small number" :title="formatZonedTime(summary.updatedAt, preferences.zone)">
      {{ formatDate(summary.updatedAt, preferences.zone) }}
    </span>
  </span>
</template>

<style scoped>
.case-row {
  min-height: 36px;
}
.case-row > .row,
.findings,
.severity {
  flex: none;
}
.title {
  font-weight: 500;
}
.findings,
.severity {
  display: flex;
  width: 76px;
}
.findings {
  justify-content: end;
  margin-right: var(--space-2);
}
@container view (width < 760px) {
  .optional {
    display: none;
  }
}
</style>
