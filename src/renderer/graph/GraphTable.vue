<script setup lang="ts">
import { Boxes } from '@lucide/vue';
import { computed } from 'vue';
import { formatBytes, formatCount, formatList } from '../../shared/format.ts';
import type { GraphNode, GraphView } from '../../shared/graph-view.ts';
import HostLabel from '../explore/HostLabel.vue';
import HostStanding from '../explore/HostStanding.vue';
import { useFilters } from '../stores/filters.ts';
import { useSelection } from '../stores/selection.ts';
import type { Column } from '../tables/columns.ts';
import VirtualTable from '../tables/VirtualTable.vue';
import { isProminent } from './appearance.ts';
import { useGraphState } from './state.ts';
import { isActive } from './styling.ts';

const COLUMNS: Column[] = [
  { id: 'node', title: 'Node', width: 'minmax(0, 2fr)' },
  { id: 'standing', title: 'Findings', width: '172px' },
  { id: 'attacks', title: 'Attacks', width: 'minmax(0, 3fr)' },
  { id: 'community', title: 'Community', width: '88px', numeric: true, from: 1000 },
  { id: 'score', title: 'Score', width: '64px', numeric: true, from: 800 },
  { id: 'bytes', title: 'Bytes', width: '80px', numeric: true },
];

const { view } = defineProps<{ view: GraphView }>();
const state = useGraphState();
const selection = useSelection();
const filters = useFilters();

const edges = computed(() => view.edges.filter((edge) => isActive(edge, filters.time)));
const nodes = computed(() => {
  const active = new Set(edges.value.flatMap(({ source, target }) => [source, target]));
  const rank = (node: GraphNode): number =>
    [node.host?.attacks.length, isProminent(node), !node.host, true].findIndex(Boolean);
  return view.nodes
    .filter(({ id }) => !filters.time || active.has(id))
    .sort((first, second) => rank(first) - rank(second) || second.bytes - first.bytes);
});
const labels = computed(() => new Map(view.nodes.map(({ id, label }) => [id, label])));

function attacksOf({ id }: GraphNode): string {
  const own = edges.value.filter(({ source, kind }) => source === id && kind === 'attack');
  return [...Map.groupBy(own, ({ label }) => label)]
    .map(
      ([label, same]) =>
        `${label} → ${formatList(
          same.map(({ target }) => labels.value.get(target)!),
          2,
        )}`,
    )
    .join('; ');
}
</script>

<template>
  <VirtualTable
    label="Nodes of the graph"
    :columns="COLUMNS"
    :total="nodes.length"
    :row-at="(index) => nodes[index]"
    @select="$event.host && selection.selectHost($event.id)"
    @open="state.unfold"
  >
    <template #node="{ row }">
      <HostLabel v-if="row.host" :host="row.host" with-address />
      <template v-else
        ><Boxes :size="14" class="muted" aria-hidden="true" /><span class="truncate">{{ row.label }}</span></template
      >
    </template>
    <template #standing="{ row }"
      ><HostStanding v-if="row.host" :host="row.host" /><span v-else class="muted small"
        >Enter opens the group</span
      ></template
    >
    <template #attacks="{ row }"
      ><span class="muted truncate" :title="attacksOf(row)">{{ attacksOf(row) }}</span></template
    >
    <template #community="{ row }">{{ row.community === null ? '' : formatCount(row.community) }}</template>
    <template #score="{ row }">{{ row.score ? row.score.toFixed(1) : '' }}</template>
    <template #bytes="{ row }">{{ formatBytes(row.bytes) }}</template>
  </VirtualTable>
</template>
