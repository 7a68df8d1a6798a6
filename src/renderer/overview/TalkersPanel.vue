<script setup lang="ts">
import { computed } from 'vue';
import type { Host } from '../../shared/analysis.ts';
import { formatBytes } from '../../shared/format.ts';
import { useNavigation } from '../stores/navigation.ts';
import { HostChip, UiBadge, UiButton, UiMeter, UiPanel } from '../ui/index.ts';

const SHOWN = 8;

const { hosts } = defineProps<{ hosts: Host[] }>();
const navigation = useNavigation();
const volume = (host: Host): number => host.sent.bytes + host.received.bytes;
const talkers = computed(() =>
  hosts
    .filter((host) => host.kind !== 'group')
    .sort((a, b) => volume(b) - volume(a))
    .slice(0, SHOWN),
);
</script>

<template>
  <UiPanel title="Top talkers" hint="Whole capture">
    <template #actions><UiButton small variant="ghost" @click="navigation.go('hosts')">All hosts</UiButton></template>
    <table class="table">
      <thead>
        <tr>
          <th>Host</th>
          <th class="meter">Volume</th>
          <th class="number">Sent</th>
          <th class="number">Received</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="host in talkers" :key="host.id">
          <th scope="row">
            <span class="row"
              ><HostChip :id="host.id" with-address /><UiBadge v-if="host.flagged" tone="danger">Flagged</UiBadge></span
            >
          </th>
          <td><UiMeter :share="volume(host) / volume(talkers[0])" /></td>
          <td class="number">{{ formatBytes(host.sent.bytes) }}</td>
          <td class="number">{{ formatBytes(host.received.bytes) }}</td>
        </tr>
      </tbody>
    </table>
  </UiPanel>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.meter {
  width: 16%;
}
.number {
  width: 74px;
}
</style>
