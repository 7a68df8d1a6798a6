<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import { formatBytes, formatCount, formatPercent } from '../../shared/format.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { UiButton, UiMeter, UiPanel } from '../ui/index.ts';

const SHOWN = 8;

const { protocols } = defineProps<{ protocols: Analysis['protocols'] }>();
const filters = useFilters();
const navigation = useNavigation();
const expanded = ref(false);
const total = computed(() => protocols.reduce((sum, { packets }) => sum + packets, 0));

function showPackets(name: string): void {
  filters.protocol = name;
  filters.scope = null;
  navigation.go('packets');
}
</script>

<template>
  <UiPanel title="Protocols" hint="Whole capture">
    <template #actions>
      <UiButton v-if="protocols.length > SHOWN" small variant="ghost" @click="expanded = !expanded">{{
        expanded ? 'Show fewer' : `Show all ${protocols.length}`
      }}</UiButton>
    </template>
    <table class="table">
      <thead>
        <tr>
          <th>Protocol</th>
          <th colspan="2">Share</th>
          <th class="number">Packets</th>
          <th class="number">Bytes</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name, packets, bytes } in expanded ? protocols : protocols.slice(0, SHOWN)" :key="name">
          <th scope="row">
            <button type="button" class="link" :title="`Show ${name} packets`" @click="showPackets(name)">
              {{ name }}
            </button>
          </th>
          <td class="meter"><UiMeter :share="packets / total" /></td>
          <td class="percent number muted">{{ formatPercent(packets / total) }}</td>
          <td class="number">{{ formatCount(packets) }}</td>
          <td class="number">{{ formatBytes(bytes) }}</td>
        </tr>
      </tbody>
    </table>
  </UiPanel>
</template>

<style scoped>
.meter {
  width: 22%;
}
.percent {
  width: 56px;
}
</style>
