<script setup lang="ts">
import { FileSearch } from '@lucide/vue';
import { computed, ref, shallowRef, watch } from 'vue';
import { InputError } from '../../shared/errors.ts';
import { formatCount, plural, safeText } from '../../shared/format.ts';
import type { MissingCapture } from '../../shared/ipc/explore.ts';
import type { PacketRow } from '../../shared/packets.ts';
import { hasSummaries, NO_PACKETS_IN_SUMMARIES } from '../../shared/summary.ts';
import { analysisRef, requestKey, useTableCriteria } from '../explore/criteria.ts';
import { call } from '../ipc.ts';
import { useWorkspace } from '../stores/workspace.ts';
import type { Column } from '../tables/columns.ts';
import { countHint } from '../tables/count-hint.ts';
import { PAGE_ROWS, usePagedRows } from '../tables/paged-rows.ts';
import TableFrame from '../tables/TableFrame.vue';
import { useTimeColumn } from '../tables/time-column.ts';
import VirtualTable from '../tables/VirtualTable.vue';
import { attempt, EmptyState, UiBadge, UiButton } from '../ui/index.ts';
import PacketDetail from './PacketDetail.vue';

const time = useTimeColumn(6);
const columns: Column[] = [
  { id: 'number', title: 'Frame', width: '88px', numeric: true },
  { id: 'time', title: 'Time', width: time.width, from: 760 },
  { id: 'source', title: 'Source', width: 'minmax(128px, 1fr)' },
  { id: 'destination', title: 'Destination', width: 'minmax(128px, 1fr)' },
  { id: 'protocol', title: 'Protocol', width: '88px' },
  { id: 'length', title: 'Length', width: '64px', numeric: true, from: 860 },
  { id: 'summary', title: 'Summary', width: 'minmax(0, 1.5fr)' },
];

const all = useWorkspace().analysis!.capture.packets;
const isOfSummaries = hasSummaries(useWorkspace().analysis!.capture.files);
const { text, criteria } = useTableCriteria('packets');
const current = ref<number | null>(null);
const missing = shallowRef<MissingCapture | null>(null);
const relocations = ref(0);
const hasMore = ref(false);

const rows = usePagedRows<PacketRow>(
  () => requestKey([criteria.value, relocations.value]),
  () => {
    const request = { ...analysisRef(), criteria: criteria.value, limit: PAGE_ROWS };
    const { filter, host, findings, protocol, window } = request.criteria;
    const isFiltered = filter.trim() || host || findings || protocol || window;
    // Matches are found as the file is read, so a filtered list grows by a page when its last row is reached.
    const starts = [0];
    let total = 0;
    return async (offset) => {
      const page = offset / PAGE_ROWS;
      const answer = await call('packets.list', { ...request, after: isFiltered ? starts[page] : offset });
      missing.value = 'missing' in answer ? answer.missing : null;
      if ('missing' in answer) throw new InputError(answer.missing.message);
      if ('problem' in answer) return answer;
      const { rows: found, next } = answer.value;
      if (page === starts.length - 1) {
        hasMore.value = !!isFiltered && next !== null;
        if (next !== null) starts.push(next);
        total = offset + found.length + Number(next !== null);
      }
      return { value: { rows: found, total: isFiltered ? total : all } };
    };
  },
);
watch(
  () => rows.version,
  () => (current.value = null),
);

const hint = computed(() =>
  hasMore.value
    ? `${formatCount(rows.total! - 1)} found so far, of ${plural(all, 'packet')}`
    : countHint(rows.total, all, 'packet'),
);

async function locate({ name, sha256 }: MissingCapture): Promise<void> {
  const [file] = await call('files.open', { title: `Where is ${name.slice(0, 150)} now?` });
  if (!file) return;
  await call('packets.relocate', { ...analysisRef(), sha256, file });
  relocations.value++;
}
</script>

<template>
  <TableFrame v-model:filter="text" subject="packets" :criteria="criteria" :rows="rows" :hint="hint">
    <template v-if="missing || isOfSummaries" #error>
      <EmptyState
        v-if="!missing"
        :icon="FileSearch"
        title="This analysis has no packets"
        :text="NO_PACKETS_IN_SUMMARIES"
      />
      <EmptyState
        v-else
        :icon="FileSearch"
        title="Where is the capture?"
        :text="`${safeText(missing.message)} Packets are read from the file itself. Show where it is, and its SHA-256 will be checked.`"
      >
        <UiButton variant="primary" @click="attempt(() => locate(missing!))">Locate the file</UiButton>
      </EmptyState>
    </template>
    <VirtualTable
      label="Packets"
      :columns="columns"
      :total="rows.total ?? 0"
      :row-at="rows.rowAt"
      :version="rows.version"
      @need="rows.need"
      @select="current = $event.number"
    >
      <template #number="{ row }"
        ><span class="muted">{{ row.number }}</span></template
      >
      <template #time="{ row }"
        ><span class="muted">{{ time.format(row.time) }}</span></template
      >
      <template #source="{ row }"
        ><span class="truncate">{{ safeText(row.source) }}</span></template
      >
      <template #destination="{ row }"
        ><span class="truncate">{{ safeText(row.destination) }}</span></template
      >
      <template #protocol="{ row }"
        ><span class="truncate">{{ safeText(row.protocol) }}</span></template
      >
      <template #length="{ row }">{{ formatCount(row.length) }}</template>
      <template #summary="{ row }">
        <UiBadge v-if="row.duplicate">duplicate</UiBadge>
        <bdi class="muted truncate">{{ safeText(row.summary) }}</bdi>
      </template>
    </VirtualTable>
    <PacketDetail v-if="current" :number="current" @close="current = null" />
  </TableFrame>
</template>
