import type { FlowEnd, FlowRow, FlowSort } from '../../shared/queries.ts';
import { formatAddress } from '../decode/address.ts';
import { FLOW_STATES, type AnalysisResult } from '../results/tables.ts';
import { findingFlowTest } from './finding-flows.ts';
import { refAt } from './lookup.ts';
import { matchFlows } from './match-flows.ts';
import { addressKey, numberKey, textKey, type SortKey } from './order.ts';
import type { Scope } from './scope.ts';
import { pagedTable } from './table.ts';
import { hasPorts, transportName } from './transports.ts';

function flowRowAt({ result, findings }: Scope, flow: number): FlowRow {
  const { flows, links, addresses, texts } = result.tables;
  const folded = flows.folded[flow] === 1;
  const end = (host: number, address: number, port: number): FlowEnd => ({
    host: refAt(result, host),
    address: formatAddress(addresses.words, address * 4),
    port: hasPorts(flows.protocol[flow]) && (port > 0 || !folded) ? port : null,
  });
  const client = end(links.source[flows.link[flow]], flows.clientAddress[flow], folded ? 0 : flows.clientPort[flow]);
  const server = end(links.target[flows.link[flow]], flows.serverAddress[flow], flows.serverPort[flow]);
  const transport = transportName(flows.protocol[flow]);
  const knownEnds = [client, server].filter(({ host }) => !folded || (host.kind !== 'crowd' && host.kind !== 'range'));
  return {
    id: flow,
    client,
    server,
    transport,
    protocol: texts[flows.protocolName[flow]],
    state: FLOW_STATES[flows.state[flow]],
    folded,
    start: flows.start[flow],
    end: flows.end[flow],
    packets: flows.packetsOut[flow] + flows.packetsIn[flow],
    bytesOut: flows.bytesOut[flow],
    bytesIn: flows.bytesIn[flow],
    attack: findings.find((finding) => findingFlowTest(result, finding)(flow))?.type ?? null,
    filter: [transport, ...knownEnds.map(endFilter)].join(' and '),
  };
}

function endFilter({ address, port }: FlowEnd): string {
  if (port === null) return address;
  return address.includes(':') ? `[${address}]:${port}` : `${address}:${port}`;
}

function protocolOrder({ tables: { flows, texts } }: AnalysisResult): SortKey {
  const used = new Uint8Array(texts.length);
  for (const text of flows.protocolName) used[text] = 1;
  const [ranks] = textKey(texts.length, (text) => (used[text] ? texts[text] : ''));
  return numberKey(flows.link.length, (flow) => ranks[flows.protocolName[flow]]);
}

export const flowPage = pagedTable<FlowSort, FlowRow>({
  keys: {
    start: ({ tables: { flows } }) => numberKey(flows.link.length, (flow) => flows.start[flow], 1e-6),
    duration: ({ tables: { flows } }) =>
      numberKey(flows.link.length, (flow) => flows.end[flow] - flows.start[flow], 1e-6),
    client: ({ tables }) => addressKey(tables.addresses.words, tables.flows.clientAddress),
    server: ({ tables }) => addressKey(tables.addresses.words, tables.flows.serverAddress),
    port: ({ tables: { flows } }) =>
      numberKey(flows.link.length, (flow) => (hasPorts(flows.protocol[flow]) ? flows.serverPort[flow] : -1)),
    protocol: protocolOrder,
    state: ({ tables: { flows } }) => [Uint32Array.from(flows.state)],
    packets: ({ tables: { flows } }) =>
      numberKey(flows.link.length, (flow) => flows.packetsOut[flow] + flows.packetsIn[flow]),
    bytes: ({ tables: { flows } }) =>
      numberKey(flows.link.length, (flow) => flows.bytesOut[flow] + flows.bytesIn[flow]),
  },
  match: matchFlows,
  rowAt: flowRowAt,
});
