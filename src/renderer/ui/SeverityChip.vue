<script setup lang="ts">
import { severityRank, type Severity } from '../../shared/attack-types.ts';
import { capitalise } from '../../shared/format.ts';

defineProps<{ severity: Severity; iconOnly?: boolean }>();
</script>

<template>
  <span
    class="severity-chip"
    :style="{ color: `var(--severity-${severity})` }"
    :title="iconOnly ? capitalise(severity) : undefined"
  >
    <svg viewBox="0 0 15 12" width="15" height="12" fill="currentColor" aria-hidden="true">
      <rect
        v-for="bar in 4"
        :key="bar"
        :x="(bar - 1) * 4"
        :y="12 - bar * 3"
        width="3"
        :height="bar * 3"
        rx="1"
        :opacity="bar <= severityRank(severity) ? 1 : 0.25"
      />
    </svg>
    <span :class="{ 'visually-hidden': iconOnly }">{{ capitalise(severity) }}</span>
  </span>
</template>

<style scoped>
.severity-chip {
  position: relative;
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  font-size: var(--text-sm);
  font-weight: 550;
}
</style>
