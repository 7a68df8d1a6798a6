<script setup lang="ts">
import { shallowRef } from 'vue';
import type { Difference, Part } from '../../shared/comparison.ts';
import { capitalise, formatBytes } from '../../shared/format.ts';
import { useSelection } from '../stores/selection.ts';
import type { Column } from '../tables/columns.ts';
import VirtualTable from '../tables/VirtualTable.vue';
import { UiBadge } from '../ui/index.ts';

const TONES = { new: 'accent', gone: undefined, changed: 'warning' } as const;

/** `inspectable`: the later capture is the open one, whose hosts the inspector can show. */
const { part, inspectable } = defineProps<{ part: Part; items: Difference[]; inspectable: boolean }>();
const selection = useSelection();
const current = shallowRef<Difference | null>(null);
const columns: Column[] = [
  { id: 'change', title: 'Change', width: '88px' },
  { id: 'title', title: capitalise(part.slice(0, -1)), width: `minmax(0, ${part === 'devices' ? 2 : 4}fr)` },
  { id: 'details', title: 'Details', width: 'minmax(0, 4fr)' },
  { id: 'before', title: 'Earlier', width: '80px', numeric: true, from: 800 },
  { id: 'after', title: 'Later', width: '80px', numeric: true, from: 800 },
];

function select(row: Difference): void {
  current.value = row;
  if (inspectable) selection.selectHost(row.host);
}
</script>

<template>
  <VirtualTable
    :label="`Differences in ${part}`"
    :columns="columns"
    :total="items.length"
    :row-at="(index) => items[index]"
    @select="select"
  >
    <template #change="{ row }"
      ><UiBadge :tone="TONES[row.change]">{{ capitalise(row.change) }}</UiBadge></template
    >
    <template #title="{ row }"
      ><bdi class="truncate" :title="row.title">{{ row.title }}</bdi></template
    >
    <template #details="{ row }"
      ><bdi class="muted truncate" :title="row.details.join('\n')">{{ row.details.join(' · ') }}</bdi></template
    >
    <template #before="{ row }">{{ row.change === 'new' ? '' : formatBytes(row.bytesBefore) }}</template>
    <template #after="{ row }">{{ row.change === 'gone' ? '' : formatBytes(row.bytesAfter) }}</template>
  </VirtualTable>
  <section v-if="current" class="current" aria-label="The selected difference">
    <strong
      ><bdi>{{ current.title }}</bdi></strong
    >
    <ul class="bullets small">
      <li v-for="detail in current.details" :key="detail">{{ detail }}</li>
    </ul>
  </section>
</template>

<style scoped>
.current {
  padding: var(--space-2) var(--space-4) var(--space-3);
  border-top: 1px solid var(--border);
  overflow-wrap: anywhere;
}
</style>
