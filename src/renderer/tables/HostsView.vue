<script setup lang="ts">
import { shallowRef } from 'vue';
import { capitalise, formatBytes, formatClock, formatCount, safeText } from '../../shared/format.ts';
import type { HostRow, HostSort } from '../../shared/queries.ts';
import { analysisRef, requestKey, useTableCriteria } from '../explore/criteria.ts';
import { KIND_LABELS } from '../explore/host-look.ts';
import HostLabel from '../explore/HostLabel.vue';
import HostStanding from '../explore/HostStanding.vue';
import { call } from '../ipc.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiMeter } from '../ui/index.ts';
import type { Column, Order } from './columns.ts';
import { countHint } from './count-hint.ts';
import { PAGE_ROWS, usePagedRows } from './paged-rows.ts';
import TableFrame from './TableFrame.vue';
import VirtualTable from './VirtualTable.vue';

const COLUMNS: Column<HostSort>[] = [
  { id: 'address', title: 'Host', width: 'minmax(0, 4fr)', sort: 'address' },
  { id: 'name', title: 'Name', width: 'minmax(0, 3fr)', sort: 'name' },
  { id: 'kind', title: 'Kind', width: '130px', sort: 'kind', from: 900 },
  { id: 'mac', title: 'MAC', width: '146px', from: 1500 },
  { id: 'vendor', title: 'Vendor', width: 'minmax(0, 2fr)', from: 1200 },
  { id: 'standing', title: 'Findings', width: '156px' },
  { id: 'score', title: 'Score', width: '100px', sort: 'score', numeric: true },
  { id: 'peers', title: 'Peers', width: '68px', sort: 'peers', numeric: true, from: 760 },
  { id: 'sent', title: 'Sent', width: '80px', sort: 'sent', numeric: true },
  { id: 'received', title: 'Received', width: '88px', sort: 'received', numeric: true, from: 820 },
  { id: 'firstSeen', title: 'First seen', width: '92px', sort: 'firstSeen', from: 1100 },
];

const workspace = useWorkspace();
const selection = useSelection();
const navigation = useNavigation();
const { text, criteria } = useTableCriteria('hosts');
const order = shallowRef<Order<HostSort>>({ sort: 'score', descending: true });

const rows = usePagedRows<HostRow>(
  () => requestKey([criteria.value, order.value]),
  () => {
    const request = { ...analysisRef(), ...order.value, criteria: criteria.value, limit: PAGE_ROWS };
    return (offset) => call('explore.hosts', { ...request, offset });
  },
);
</script>

<template>
  <TableFrame
    v-model:filter="text"
    subject="hosts"
    :criteria="criteria"
    :rows="rows"
    :hint="countHint(rows.total, workspace.analysis?.totals.hosts ?? 0, 'host')"
  >
    <VirtualTable
      v-model:order="order"
      label="Hosts"
      :columns="COLUMNS"
      :total="rows.total ?? 0"
      :row-at="rows.rowAt"
      :version="rows.version"
      :is-selected="(row) => row.id === selection.hostId"
      @need="rows.need"
      @select="selection.selectHost($event.id)"
      @open="navigation.go('flows', { kind: 'host', id: $event.id })"
    >
      <template #address="{ row }"><HostLabel :host="{ ...row, name: null }" /></template>
      <template #name="{ row }"
        ><bdi v-if="row.name" class="truncate">{{ safeText(row.name) }}</bdi></template
      >
      <template #kind="{ row }"
        ><span class="muted truncate">{{ row.role ? capitalise(row.role) : KIND_LABELS[row.kind] }}</span></template
      >
      <template #mac="{ row }"
        ><span class="muted mono">{{ row.mac }}</span></template
      >
      <template #vendor="{ row }"
        ><span class="muted truncate">{{ row.vendor }}</span></template
      >
      <template #standing="{ row }"><HostStanding :host="row" /></template>
      <template #score="{ row }">
        <template v-if="row.judged || row.flagged">
          {{ row.score.toFixed(1) }}
          <span class="meter"
            ><UiMeter
              :share="row.score / criteria.threshold / 2"
              :colour="row.flagged ? 'var(--danger)' : 'var(--neutral)'"
          /></span>
        </template>
        <span v-else class="muted small" title="It starts too little traffic to be judged">not judged</span>
      </template>
      <template #peers="{ row }">{{ formatCount(row.peers) }}</template>
      <template #sent="{ row }">{{ formatBytes(row.bytesSent) }}</template>
      <template #received="{ row }">{{ formatBytes(row.bytesReceived) }}</template>
      <template #firstSeen="{ row }"
        ><span class="muted">{{ formatClock(row.firstSeen, criteria.timeZone) }}</span></template
      >
    </VirtualTable>
  </TableFrame>
</template>

<style scoped>
.meter {
  display: grid;
  flex: none;
  width: 40px;
}
</style>
