<script setup lang="ts">
import { Binary } from '@lucide/vue';
import { shallowRef, watch } from 'vue';
import { capitalise, formatBytes, formatCount, formatDuration, safeText } from '../../shared/format.ts';
import type { FlowRow, FlowSort } from '../../shared/queries.ts';
import { useCommands } from '../commands/registry.ts';
import { analysisRef, requestKey, useTableCriteria } from '../explore/criteria.ts';
import { hostIcon } from '../explore/host-look.ts';
import { call } from '../ipc.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { TypeChip, UiBadge, UiButton } from '../ui/index.ts';
import type { Column, Order } from './columns.ts';
import { countHint } from './count-hint.ts';
import { showPacketsOfFlow } from './open-flow.ts';
import { PAGE_ROWS, usePagedRows } from './paged-rows.ts';
import TableFrame from './TableFrame.vue';
import { useTimeColumn } from './time-column.ts';
import VirtualTable from './VirtualTable.vue';

const ENDS = ['client', 'server'] as const;
const time = useTimeColumn(3);
const columns: Column<FlowSort>[] = [
  { id: 'start', title: 'Start', width: time.width, sort: 'start' },
  { id: 'client', title: 'Client', width: 'minmax(0, 1fr)', sort: 'client' },
  { id: 'clientPort', title: 'Client port', width: '120px', from: 1300 },
  { id: 'server', title: 'Server', width: 'minmax(0, 1fr)', sort: 'server' },
  { id: 'port', title: 'Port', width: '84px', sort: 'port' },
  { id: 'protocol', title: 'Protocol', width: '112px', sort: 'protocol' },
  { id: 'state', title: 'State', width: '100px', sort: 'state', from: 900 },
  { id: 'duration', title: 'Duration', width: '96px', sort: 'duration', numeric: true, from: 1150 },
  { id: 'packets', title: 'Packets', width: '80px', sort: 'packets', numeric: true, from: 800 },
  { id: 'bytes', title: 'Bytes', width: '80px', sort: 'bytes', numeric: true },
];

const workspace = useWorkspace();
const selection = useSelection();
const { text, criteria } = useTableCriteria('flows');
const order = shallowRef<Order<FlowSort>>({ sort: 'start', descending: false });
const current = shallowRef<FlowRow | null>(null);

const rows = usePagedRows<FlowRow>(
  () => requestKey([criteria.value, order.value]),
  () => {
    const request = { ...analysisRef(), ...order.value, criteria: criteria.value, limit: PAGE_ROWS };
    return (offset) => call('explore.flows', { ...request, offset });
  },
);
watch(
  () => rows.version,
  () => (current.value = null),
);

useCommands(() =>
  ENDS.map((end) => ({
    id: `inspect-${end}`,
    title: `Inspect the flow's ${end}`,
    group: 'Table',
    keys: end === 'client' ? 'arrowleft' : 'arrowright',
    disabled: !current.value,
    run: () => selection.selectHost(current.value![end].host.id),
  })),
);
</script>

<template>
  <TableFrame
    v-model:filter="text"
    subject="flows"
    :criteria="criteria"
    :rows="rows"
    :hint="countHint(rows.total, workspace.analysis?.totals.flows ?? 0, 'flow')"
  >
    <template #actions>
      <UiButton v-if="current" variant="ghost" :icon="Binary" @click="showPacketsOfFlow(current)"
        >Packets of this flow</UiButton
      >
    </template>
    <VirtualTable
      v-model:order="order"
      label="Flows"
      :columns="columns"
      :total="rows.total ?? 0"
      :row-at="rows.rowAt"
      :version="rows.version"
      @need="rows.need"
      @select="current = $event"
      @open="showPacketsOfFlow"
    >
      <template #start="{ row }"
        ><span class="muted">{{ time.format(row.start) }}</span></template
      >
      <template v-for="end in ENDS" :key="end" #[end]="{ row }">
        <span class="end row" :title="`Inspect ${row[end].host.label}`" @click="selection.selectHost(row[end].host.id)">
          <component :is="hostIcon(row[end].host)" :size="14" class="muted" aria-hidden="true" />
          <span class="truncate">{{ row[end].address }}</span>
        </span>
        <bdi v-if="row[end].host.name" class="name muted small truncate">{{ safeText(row[end].host.name) }}</bdi>
        <UiBadge v-if="row.folded && end === 'client'" title="This row stands for many flows">folded</UiBadge>
      </template>
      <template #clientPort="{ row }"
        ><span class="muted">{{ row.client.port }}</span></template
      >
      <template #port="{ row }">
        <span v-if="row.server.port"
          >{{ row.server.port }}<span class="muted small">/{{ row.transport }}</span></span
        >
      </template>
      <template #protocol="{ row }">
        <span class="truncate">{{ row.protocol }}</span><TypeChip v-if="row.attack" :type="row.attack" icon-only />
      </template>
      <template #state="{ row }"
        ><span v-if="row.state" class="muted">{{ capitalise(row.state) }}</span></template
      >
      <template #duration="{ row }"
        ><span class="muted">{{ formatDuration(row.end - row.start) }}</span></template
      >
      <template #packets="{ row }">{{ formatCount(row.packets) }}</template>
      <template #bytes="{ row }">
        <span :title="`${formatBytes(row.bytesOut)} from the client, ${formatBytes(row.bytesIn)} to it`">{{
          formatBytes(row.bytesOut + row.bytesIn)
        }}</span>
      </template>
    </VirtualTable>
  </TableFrame>
</template>

<style scoped>
.end {
  gap: 6px;
  cursor: pointer;
}
.end:hover {
  color: var(--accent-text);
}
.name {
  flex: 1 1 0;
}
</style>
