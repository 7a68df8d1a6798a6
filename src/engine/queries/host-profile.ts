import type { Service } from '../../shared/analysis.ts';
import type { Criteria, HostProfile, Page, Peer, ServiceUse } from '../../shared/queries.ts';
import { serviceName } from '../decode/application/services.ts';
import { protocolName } from '../graph/services.ts';
import { hostAt } from '../results/host-at.ts';
import { FLOW_STATES, type AnalysisResult } from '../results/tables.ts';
import { flowPage } from './flow-table.ts';
import { linksByHost, otherEnd, refAt, rowOfHost, rowsOfHosts } from './lookup.ts';
import { isFlagged, scopeOf } from './scope.ts';

const LIST_LENGTH = 50;
const ESTABLISHED = FLOW_STATES.indexOf('established');
const HALF_OPEN = FLOW_STATES.indexOf('half-open');

/** Null where the analysis has no such host. */
export function hostProfile(result: AnalysisResult, id: string, criteria: Criteria): HostProfile | null {
  const row = rowOfHost(result, id);
  if (row < 0) return null;
  const { flows, links } = result.tables;
  const host = { ...hostAt(result, row), flagged: isFlagged(scopeOf(result, criteria), row) };
  const mentioned = [
    ...(host.explanation?.neighbours ?? []).map((neighbour) => neighbour.host),
    host.members?.sender ?? '',
  ];
  const answered = (flow: number): boolean => flows.state[flow] === ESTABLISHED || flows.state[flow] === HALF_OPEN;
  return {
    host,
    peers: peersOf(result, row),
    offered: servicesOf(
      result,
      (flow) => links.target[flows.link[flow]] === row && flows.serverPort[flow] > 0 && answered(flow),
    ),
    used: servicesOf(result, (flow) => links.source[flows.link[flow]] === row),
    flows: flowPage(result, {
      criteria: { ...criteria, host: id },
      sort: 'bytes',
      descending: true,
      offset: 0,
      limit: LIST_LENGTH,
    }),
    mentioned: rowsOfHosts(result, mentioned).map((other) => refAt(result, other)),
  };
}

function largest<Item extends { bytes: number }, Row>(items: Iterable<Item>, toRow: (item: Item) => Row): Page<Row> {
  const sorted = [...items].sort((first, second) => second.bytes - first.bytes);
  return { rows: sorted.slice(0, LIST_LENGTH).map(toRow), total: sorted.length };
}

function peersOf(result: AnalysisResult, host: number): Page<Peer> {
  const { links } = result.tables;
  const peers = new Map<number, Omit<Peer, 'host'> & { row: number }>();
  for (const link of linksByHost(result)(host)) {
    const row = otherEnd(result, link, host);
    const known = peers.get(row);
    peers.set(row, {
      row,
      direction: known ? 'both' : links.source[link] === host ? 'out' : 'in',
      flows: (known?.flows ?? 0) + links.flows[link],
      bytes: (known?.bytes ?? 0) + links.bytes[link],
    });
  }
  return largest(peers.values(), ({ row, ...peer }) => ({ ...peer, host: refAt(result, row) }));
}

/** The service that a flow's client asked for. */
export function serviceOfFlow({ tables: { flows, texts } }: AnalysisResult, flow: number): Service {
  const protocol = protocolName(flows.protocol[flow]);
  const name = texts[flows.protocolName[flow]];
  return {
    protocol,
    port: flows.serverPort[flow] || null,
    name: name && name.toLowerCase() !== protocol ? name : serviceName(flows.protocol[flow], flows.serverPort[flow]),
  };
}

function servicesOf(result: AnalysisResult, matches: (flow: number) => boolean): Page<ServiceUse> {
  const { flows } = result.tables;
  const uses = new Map<number, { example: number; flows: number; bytes: number }>();
  for (let flow = 0; flow < flows.link.length; flow++) {
    if (!matches(flow)) continue;
    const key = (flows.protocol[flow] << 16) | flows.serverPort[flow];
    let use = uses.get(key);
    if (!use) uses.set(key, (use = { example: flow, flows: 0, bytes: 0 }));
    use.flows++;
    use.bytes += flows.bytesOut[flow] + flows.bytesIn[flow];
  }
  return largest(uses.values(), ({ example, ...use }) => ({ ...serviceOfFlow(result, example), ...use }));
}
