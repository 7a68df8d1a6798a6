<script setup lang="ts">
import { computedAsync } from '@vueuse/core';
import type { Host } from '../../shared/analysis.ts';
import { formatDate, safeText } from '../../shared/format.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt } from '../ui/index.ts';
import CaseStatus from './CaseStatus.vue';

const { host } = defineProps<{ host: Host }>();
const workspace = useWorkspace();
const preferences = usePreferences();

const sightings = computedAsync(() => {
  const query = { addresses: host.addresses, macs: host.macs, exceptCaseId: workspace.caseId ?? undefined };
  return attempt(() => call('cases.withHost', query));
});
</script>

<template>
  <ul v-if="sightings?.length" class="sightings" aria-label="Other cases">
    <li v-for="{ case: other, by } in sightings" :key="other.id">
      <button type="button" @click="attempt(() => workspace.openCase(other.id))">
        <span class="row">
          <CaseStatus :status="other.status" />
          <bdi class="grow truncate">{{ safeText(other.title) }}</bdi>
          <span class="muted small number">{{ formatDate(other.createdAt, preferences.zone) }}</span>
        </span>
        <span class="by muted small truncate"
          >Same {{ host.macs.includes(by[0]) ? 'MAC address' : 'IP address' }}, {{ by[0] }}</span
        >
      </button>
    </li>
  </ul>
  <p v-else-if="sightings" class="muted">It appears in no other case.</p>
</template>

<style scoped>
button {
  width: 100%;
  padding: var(--space-1);
  border-radius: var(--radius);
}
button:hover {
  background: var(--hover);
}
.by {
  display: block;
  margin-left: 23px;
}
</style>
