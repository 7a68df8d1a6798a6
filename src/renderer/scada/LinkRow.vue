<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue';
import { ref } from 'vue';
import type { ControlLink, Finding } from '../../shared/analysis.ts';
import { formatBytes, formatCount, formatDuration } from '../../shared/format.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { HostChip, SeverityChip, UiBadge, UiButton } from '../ui/index.ts';
import type { Tally } from './control.ts';
import EffectBar from './EffectBar.vue';
import LinkDetail from './LinkDetail.vue';

defineProps<{ link: ControlLink; tally: Tally; findings: Finding[] }>();
const workspace = useWorkspace();
const open = ref(false);
</script>

<template>
  <tr class="summary" @click="open = !open">
    <th scope="row">
      <span class="row">
        <UiButton
          small
          variant="ghost"
          :icon="open ? ChevronDown : ChevronRight"
          :aria-expanded="open"
          :aria-label="`Operations on ${workspace.nameOf(link.outstation)}`"
        />
        <HostChip :id="link.outstation" />
        <UiBadge v-if="link.baseline === 'new'" tone="warning" title="Not in the baseline">New</UiBadge>
        <SeverityChip v-if="findings.length" :severity="findings[0].severity" icon-only />
      </span>
    </th>
    <td class="truncate">{{ link.protocol }}</td>
    <td><EffectBar :tally="tally" /></td>
    <td class="number">{{ formatCount(tally.read) }}</td>
    <td class="number" :class="tally.write ? 'writes' : 'muted'">{{ formatCount(tally.write) }}</td>
    <td class="number" :class="tally.restart ? 'restarts' : 'muted'">{{ formatCount(tally.restart) }}</td>
    <td class="number" :class="tally.errors ? 'errors' : 'muted'">{{ formatCount(tally.errors) }}</td>
    <td class="number">{{ formatBytes(link.bytes) }}</td>
    <td class="number">{{ formatDuration(link.end - link.start) }}</td>
    <td class="number">{{ link.pollSeconds === null ? '–' : formatDuration(link.pollSeconds) }}</td>
  </tr>
  <tr v-if="open" class="detail">
    <td colspan="10"><LinkDetail :link="link" :findings="findings" /></td>
  </tr>
</template>

<style scoped>
.summary {
  cursor: pointer;
}
.summary th {
  padding-left: 0;
}
tr.detail.detail {
  border: 0;
  background: none;
}
.writes {
  color: var(--warning);
  font-weight: 600;
}
.errors {
  font-weight: 600;
}
.restarts {
  color: var(--danger);
  font-weight: 600;
}
</style>
