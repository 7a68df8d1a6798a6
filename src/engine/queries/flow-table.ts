import type { FlowEnd, FlowRow, FlowSort } from '../../shared/queries.ts';
import { protocolName } from '../graph/services.ts';
import { FLOW_STATES, type AnalysisResult } from '../results/tables.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { stateOfFlow } from './flow-state.ts';
import { refAt } from './lookup.ts';
import { matchFlows } from './match-flows.ts';
import { addressKey, numberKey, textKey, type SortKey } from './order.ts';
import type { Scope } from './scope.ts';
import { pagedTable } from './table.ts';

function flowRowAt({ result, findingsOf }: Scope, flow: number): FlowRow {
  const { flows, links, addresses, texts } = result.tables;
  const end = (host: number, address: number, port: number): FlowEnd => ({
    host: refAt(result, host),
    address: addressText(addresses.words, address),
    port: port || null,
  });
  return {
    number: flow + 1,
    client: end(links.source[flows.link[flow]], flows.clientAddress[flow], flows.clientPort[flow]),
    server: end(links.target[flows.link[flow]], flows.serverAddress[flow], flows.serverPort[flow]),
    transport: protocolName(flows.protocol[flow]),
    protocol: texts[flows.protocolName[flow]],
    state: FLOW_STATES[stateOfFlow(result.tables, flow)] ?? null,
    folded: flows.folded[flow] === 1,
    start: flows.start[flow],
    end: flows.end[flow],
    packets: flows.packetsOut[flow] + flows.packetsIn[flow],
    bytesOut: flows.bytesOut[flow],
    bytesIn: flows.bytesIn[flow],
    attack: findingsOf(flow)[0]?.type ?? null,
  };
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
    port: ({ tables: { flows } }) => numberKey(flows.link.length, (flow) => flows.serverPort[flow]),
    protocol: protocolOrder,
    state: ({ tables }) => [new Uint32Array(tables.flows.link.length).map((_, flow) => stateOfFlow(tables, flow))],
    packets: ({ tables: { flows } }) =>
      numberKey(flows.link.length, (flow) => flows.packetsOut[flow] + flows.packetsIn[flow]),
    bytes: ({ tables: { flows } }) =>
      numberKey(flows.link.length, (flow) => flows.bytesOut[flow] + flows.bytesIn[flow]),
  },
  match: matchFlows,
  rowAt: flowRowAt,
});
