<script setup lang="ts">
import type { Finding } from '../../shared/analysis.ts';
import { formatCount, safeText } from '../../shared/format.ts';
import { SeverityChip, TypeChip } from '../ui/index.ts';

const { limit = 100 } = defineProps<{ findings: Finding[]; limit?: number }>();
</script>

<template>
  <ul class="finding-lines">
    <li v-for="finding in findings.slice(0, limit)" :key="finding.id" class="row">
      <SeverityChip :severity="finding.severity" icon-only />
      <TypeChip :type="finding.type" icon-only />
      <span class="truncate" :title="safeText(finding.summary)">{{ safeText(finding.title) }}</span>
    </li>
    <li v-if="findings.length > limit" class="muted small">and {{ formatCount(findings.length - limit) }} more</li>
  </ul>
</template>

<style scoped>
.finding-lines {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
}
</style>
