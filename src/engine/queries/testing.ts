// Analyses and requests for the queries' tests and benchmark.
import type { Criteria } from '../../shared/queries.ts';
import type { GraphRequest } from '../../shared/graph-view.ts';
import { IPV4_MARK } from '../decode/address.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { samplePath } from '../paths.ts';
import { HOST_KINDS, type AnalysisResult } from '../results/tables.ts';

export const analyzeSample = (): Promise<AnalysisResult> => analyzeCapture([samplePath()], {});

export function criteriaOf({ analysis }: AnalysisResult, filter = '', rest: Partial<Criteria> = {}): Criteria {
  return { filter, timeZone: 'UTC', threshold: analysis.model.threshold, hiddenFindings: [], ...rest };
}

export function graphRequest(result: AnalysisResult, rest: Partial<GraphRequest> = {}): GraphRequest {
  return {
    criteria: criteriaOf(result),
    grouping: 'auto',
    opened: [],
    expanded: [],
    isolate: false,
    revealed: [],
    ...rest,
  };
}

type Column = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** Each column with rows added: by its filler, or else zeros. */
function extend<Table extends Record<string, Column>>(
  table: Table,
  rows: number,
  fillers: Partial<Record<keyof Table, (row: number) => number>>,
): Table {
  const columns = Object.entries(table).map(([name, column]) => {
    const longer = new (column.constructor as new (length: number) => Column)(column.length + rows);
    longer.set(column);
    const filler = fillers[name];
    if (filler) for (let row = 0; row < rows; row++) longer[column.length + row] = filler(row);
    return [name, longer];
  });
  return Object.fromEntries(columns);
}

/** The same for the same row and salt, from 0 to 1. */
function noise(row: number, salt: number): number {
  const mixed = Math.imul(row ^ Math.imul(salt, 0x9e3779b9), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** Adds outside hosts, each with a link from a local device, and TCP flows spread over those links. */
export function enlarge({ analysis, tables }: AnalysisResult, hostCount: number, flowCount: number): AnalysisResult {
  const { hosts, links, flows, addresses, texts } = tables;
  const [firstHost, firstLink, firstAddress] = [hosts.kind.length, links.source.length, addresses.words.length / 4];
  const devices = [...hosts.kind.keys()].filter((row) => HOST_KINDS[hosts.kind[row]] === 'device');
  const deviceOf = (host: number): number => devices[host % devices.length];
  const hostOf = (flow: number): number => (flow < hostCount ? flow : Math.floor(noise(flow, 1) * hostCount));
  const { start, step, packets } = analysis.timeline;
  const startOf = (flow: number): number => start + noise(flow, 2) * step * packets.length;
  const names = ['TLS', 'HTTP', 'SSH'].map((name) => texts.indexOf(name));
  return {
    analysis,
    tables: {
      texts,
      // An odd factor gives every host another address.
      addresses: extend(addresses, hostCount * 4, {
        words: (at) => [0, 0, IPV4_MARK, Math.imul((at >> 2) + 1, 0x9e3779b1)][at % 4],
      }),
      hosts: extend(hosts, hostCount, {
        kind: () => HOST_KINDS.indexOf('remote'),
        address: (host) => firstAddress + host,
        detail: () => -1,
        community: (host) => host % 5000,
        bytesSent: (host) => Math.floor(noise(host, 3) * 1e4),
      }),
      links: extend(links, hostCount, { source: deviceOf, target: (host) => firstHost + host, flows: () => 1 }),
      flows: extend(flows, flowCount, {
        link: (flow) => firstLink + hostOf(flow),
        clientAddress: (flow) => hosts.address[deviceOf(hostOf(flow))],
        serverAddress: (flow) => firstAddress + hostOf(flow),
        clientPort: (flow) => 1024 + noise(flow, 4) * 64_000,
        serverPort: (flow) => [443, 80, 22][flow % 3],
        protocol: () => 6,
        protocolName: (flow) => names[flow % 3],
        state: (flow) => noise(flow, 5) * 4,
        start: startOf,
        end: (flow) => startOf(flow) + noise(flow, 6) * 30,
        packetsOut: (flow) => 1 + noise(flow, 7) * 5000,
        bytesOut: (flow) => Math.floor(2 ** (noise(flow, 8) * 34)),
      }),
    },
  };
}
