<script setup lang="ts">
import { ChevronRight, Copy } from '@lucide/vue';
import { ref } from 'vue';
import type { FindingEvent } from '../../shared/following.ts';
import { formatClock, formatSpan, plural, safeText } from '../../shared/format.ts';
import { usePreferences } from '../stores/preferences.ts';
import { copyText, SeverityChip, TypeChip, UiBadge, UiIconButton } from '../ui/index.ts';

defineProps<{ latest: FindingEvent; isOngoing: boolean }>();
const preferences = usePreferences();
const isOpen = ref(false);
</script>

<template>
  <li :class="{ withdrawn: latest.event === 'withdrawn' }">
    <button type="button" class="line row" :aria-expanded="isOpen" @click="isOpen = !isOpen">
      <ChevronRight class="chevron muted" aria-hidden="true" />
      <SeverityChip class="severity small" :severity="latest.finding.severity" />
      <TypeChip :type="latest.finding.type" icon-only />
      <strong class="grow">{{ safeText(latest.finding.title) }}</strong>
      <UiBadge v-if="latest.event === 'withdrawn'">Withdrawn</UiBadge>
      <UiBadge v-else-if="isOngoing" tone="warning">Ongoing</UiBadge>
      <span class="frames number small muted">{{ plural(latest.finding.packets, 'frame') }}</span>
      <span class="number small muted" :title="formatSpan(latest.since, latest.finding.end, preferences.zone)">
        {{ formatClock(latest.since, preferences.zone) }}
      </span>
    </button>
    <div v-if="isOpen" class="detail">
      <p v-if="latest.event === 'withdrawn'" class="muted">
        With the traffic that came later, or today's safelist, this is no longer a finding.
      </p>
      <p>{{ safeText(latest.finding.summary) }}</p>
      <ul class="bullets">
        <li v-for="(line, index) in [...latest.finding.evidence, ...latest.finding.impact]" :key="index">
          {{ safeText(line) }}
        </li>
      </ul>
      <div class="row">
        <code>{{ safeText(latest.finding.filter) }}</code>
        <UiIconButton
          small
          :icon="Copy"
          label="Copy the Wireshark filter"
          @click="copyText(latest.finding.filter, 'Filter')"
        />
      </div>
    </div>
  </li>
</template>

<style scoped>
.line {
  width: 100%;
  min-height: 40px;
  padding: var(--space-1) var(--space-2) var(--space-1) 0;
  border-top: 1px solid var(--border);
  text-align: left;
}
.line:hover {
  background: var(--hover);
}
.line > :not(strong) {
  flex: none;
}
[aria-expanded='true'] .chevron {
  rotate: 90deg;
}
.severity {
  width: 74px;
}
.frames {
  min-width: 96px;
}
strong,
code {
  overflow-wrap: anywhere;
}
.withdrawn strong {
  color: var(--text-muted);
  font-weight: normal;
  text-decoration: line-through;
}
.detail {
  display: grid;
  gap: var(--space-2);
  max-width: 900px;
  padding: var(--space-1) 0 var(--space-4) var(--space-5);
}
</style>
