import type { HostRow, HostSort } from '../../shared/queries.ts';
import { hostAt } from '../results/host-at.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { hostCount, peerCounts, refOf } from './lookup.ts';
import { matchHosts } from './match-hosts.ts';
import { addressKey, numberKey, textKey, type SortKey } from './order.ts';
import { isFlagged, type Scope } from './scope.ts';
import { pagedTable } from './table.ts';

export function hostRowAt(scope: Scope, row: number): HostRow {
  const host = hostAt(scope.result, row);
  return {
    ...refOf(host),
    mac: host.macs[0] ?? null,
    vendor: host.vendor,
    subnet: host.subnet,
    sites: host.sites,
    community: host.community,
    score: host.score,
    judged: host.judged,
    flagged: isFlagged(scope, row),
    forged: host.members?.forged ?? false,
    attacks: scope.attacks.get(row) ?? [],
    suffers: scope.suffers.get(row) ?? [],
    peers: peerCounts(scope.result)[row],
    bytesSent: host.sent.bytes,
    bytesReceived: host.received.bytes,
    firstSeen: host.firstSeen,
    lastSeen: host.lastSeen,
  };
}

const columnKey = (column: ArrayLike<number>, precision?: number): SortKey =>
  numberKey(column.length, (row) => column[row], precision);

function nameAt({ analysis, tables: { hosts, texts } }: AnalysisResult, row: number): string {
  return hosts.detail[row] < 0 ? texts[hosts.name[row]] : (analysis.hosts[hosts.detail[row]].names[0]?.name ?? '');
}

export const hostPage = pagedTable<HostSort, HostRow>({
  keys: {
    // Hosts without a score come below the rest, by size.
    score: ({ tables: { hosts } }) => [
      ...numberKey(hosts.kind.length, (row) => hosts.bytesSent[row] + hosts.bytesReceived[row]),
      ...numberKey(hosts.kind.length, (row) => hosts.judged[row] * hosts.score[row], 1e-4),
      Uint32Array.from(hosts.judged),
    ],
    name: (result) => textKey(hostCount(result), (row) => nameAt(result, row)),
    address: ({ tables }) => addressKey(tables.addresses.words, tables.hosts.address),
    kind: ({ tables }) => columnKey(tables.hosts.kind),
    peers: (result) => columnKey(peerCounts(result)),
    sent: ({ tables }) => columnKey(tables.hosts.bytesSent),
    received: ({ tables }) => columnKey(tables.hosts.bytesReceived),
    firstSeen: ({ tables }) => columnKey(tables.hosts.firstSeen, 1e-6),
  },
  match: matchHosts,
  rowAt: hostRowAt,
});
