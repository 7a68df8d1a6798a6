// Small made-up results, for tests that are about keeping them rather than making them.
import type { Analysis, Finding, Host } from '../../../shared/analysis.ts';
import type { AnalysisResult } from '../../results/tables.ts';

export function makeHost(address: string, fields: Partial<Host> = {}): Host {
  const volume = { packets: 1, bytes: 60 };
  // prettier-ignore
  return {
    id: address, kind: 'device', label: address, addresses: [address], macs: [], vendor: null, names: [], roles: [],
    services: [], identity: [], subnet: null, sites: [], members: null, sent: volume, received: volume,
    firstSeen: 0, lastSeen: 1, score: 1, flagged: false, judged: true, community: 0, explanation: null, ...fields,
  };
}

export function makeFinding(id: string, fields: Partial<Finding> = {}): Finding {
  // prettier-ignore
  return {
    id, type: 'scan', kind: 'port-scan', severity: 'medium', confidence: 'high', title: `Port scan ${id}`, summary: '',
    sources: ['10.0.0.5'], targets: ['10.0.0.13'], service: null, domain: null, start: 0, end: 1, episodes: [],
    events: [], evidence: [], impact: [], score: 1, techniques: [], selector: [], filter: 'ip', packets: 1, bytes: 60,
    series: [], firstFlow: null, sites: [], ...fields,
  };
}

export function makeAnalysis(fields: Partial<Analysis> = {}): Analysis {
  const file = {
    path: '/captures/lobby.pcap',
    name: 'lobby.pcap',
    size: 3,
    sha256: 'a'.repeat(64),
    format: 'pcap',
    packets: 1,
  };
  const frames = { decoded: 1, truncated: 0, damaged: 0, unsupported: 0, duplicated: 0 };
  return {
    productVersion: '0.1.0',
    capture: { files: [file], packets: 1, bytes: 60, firstTime: null, lastTime: null, linkTypes: [] },
    health: { frames, reasons: [], oneWayShare: 0, clockJumps: [], tunnels: [], limits: [], unanalysable: null },
    model: { name: 'test', architecture: 'gct', sha256: '', seed: 1, backend: 'wasm', threshold: 2 },
    network: { localNetworks: [], gateways: [] },
    totals: { hosts: 2, devices: 2, links: 1, flows: 1 },
    timeline: { start: 0, step: 1, packets: [1], bytes: [60] },
    protocols: [],
    hosts: [
      makeHost('10.0.0.5', { addresses: ['10.0.0.5', 'fe80::5'] }),
      makeHost('10.0.0.13', {
        macs: ['02:00:00:aa:bb:13'],
        names: [{ name: 'lobby-caméra', source: 'DHCP', frame: 1 }],
      }),
    ],
    findings: [makeFinding('f1')],
    killChains: [],
    controlLinks: [],
    ...fields,
  };
}

/** Beside the detailed hosts it has remote ones, from 198.18.0.0 up, the first of which is cdn.example.net. */
export function makeResult(fields: Partial<Analysis> = {}, { flows = 10, remotes = 3 } = {}): AnalysisResult {
  const analysis = makeAnalysis(fields);
  const rows = remotes + analysis.hosts.length;
  const each = (length: number, value: (row: number) => number): Int32Array =>
    Int32Array.from({ length }, (_, row) => value(row));
  const numbers = (length: number): Float64Array => new Float64Array(length).map((_, row) => row / 3);
  // prettier-ignore
  return {
    analysis,
    tables: {
      addresses: { words: each(rows * 4, (word) => [0, 0, 0xffff, 0xc6120000 + (word >> 2)][word % 4]) },
      texts: ['', 'cdn.example.net'],
      hosts: {
        kind: new Uint8Array(rows).fill(1), address: each(rows, (row) => row), name: each(rows, (row) => (row ? 0 : 1)),
        detail: each(rows, (row) => Math.max(-1, row - remotes)), nameFrame: numbers(rows),
        score: new Float32Array(rows), judged: new Uint8Array(rows), community: new Int32Array(rows),
        packetsSent: numbers(rows), bytesSent: numbers(rows), packetsReceived: numbers(rows),
        bytesReceived: numbers(rows), firstSeen: numbers(rows), lastSeen: numbers(rows),
      },
      links: {
        source: Int32Array.of(0), target: Int32Array.of(1), flows: Uint32Array.of(flows),
        packets: numbers(1), bytes: numbers(1), start: numbers(1), end: numbers(1),
      },
      flows: {
        link: new Int32Array(flows), clientAddress: new Int32Array(flows), serverAddress: new Int32Array(flows).fill(1),
        clientPort: new Uint16Array(flows).fill(50000), serverPort: new Uint16Array(flows).fill(443),
        protocol: new Uint16Array(flows).fill(6), protocolName: new Int32Array(flows), state: new Uint8Array(flows),
        folded: new Uint8Array(flows), start: numbers(flows), end: numbers(flows), firstFrame: new Uint32Array(flows),
        packetsOut: new Uint32Array(flows), packetsIn: new Uint32Array(flows),
        bytesOut: numbers(flows), bytesIn: numbers(flows),
      },
    },
  };
}
