import type { Analysis } from '../../../shared/analysis.ts';
import { IpProtocol } from '../../decode/packet.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import type { Directory } from '../../graph/directory.ts';
import { HostKind } from '../../graph/hosts.ts';
import { hasPorts, serviceOf } from '../../graph/services.ts';
import type { HostScores } from '../../model/score-hosts.ts';
import { addressesWithSamples } from '../../traffic/stand-ins.ts';
import { CLIENT, SERVER, Trait } from '../../traffic/traffic.ts';
import type { AnalysisTables } from '../../results/tables.ts';

/** Every host, link and sound flow as columns. No host has a detailed record yet. */
export function buildTables(graph: DeviceGraph, directory: Directory, scores: HostScores): AnalysisTables {
  const textRows = new Map([['', 0]]);
  function textRow(text: string): number {
    if (!textRows.has(text)) textRows.set(text, textRows.size);
    return textRows.get(text)!;
  }
  const flows = flowTable(graph, textRow);
  const links = linkTable(graph, flows);
  const hosts = hostTable(graph, flows, scores);
  const { names, texts } = graph.traffic;
  for (let host = 0; host < graph.hosts.count; host++) {
    const row = graph.hosts.kind[host] === HostKind.Remote ? directory.nameRowOf(graph.hosts.address[host]) : -1;
    if (row < 0) continue;
    hosts.name[host] = textRow(texts[names.text[row]]);
    hosts.nameFrame[host] = names.frame[row];
  }
  return {
    addresses: { words: addressesWithSamples(graph.traffic) },
    texts: [...textRows.keys()],
    hosts,
    links,
    flows,
  };
}

function flowTable(
  { traffic, flowLink, flowState, flowsOfLink }: DeviceGraph,
  textRow: (text: string) => number,
): AnalysisTables['flows'] {
  const source = traffic.flows;
  const count = flowsOfLink.rows.length;
  const flows = {
    link: new Int32Array(count),
    clientAddress: new Int32Array(count),
    serverAddress: new Int32Array(count),
    clientPort: new Uint16Array(count),
    serverPort: new Uint16Array(count),
    protocol: new Uint16Array(count),
    protocolName: new Int32Array(count),
    state: new Uint8Array(count),
    folded: new Uint8Array(count),
    start: new Float64Array(count),
    end: new Float64Array(count),
    firstFrame: new Uint32Array(count),
    packetsOut: new Uint32Array(count),
    packetsIn: new Uint32Array(count),
    bytesOut: new Float64Array(count),
    bytesIn: new Float64Array(count),
  };
  const nameRows = new Map<number, number>();
  let bareTcp: number | undefined;
  for (let flow = 0, row = 0; flow < source.count; flow++) {
    if (flowLink[flow] < 0) continue;
    const [client, server] = [2 * flow + CLIENT, 2 * flow + SERVER];
    if (hasPorts(traffic, flow)) {
      flows.clientPort[row] = source.port[client];
      flows.serverPort[row] = source.port[server];
    }
    const kind = source.application[flow]
      ? -source.application[flow]
      : source.protocol[flow] * 65536 + flows.serverPort[row];
    // A flood or scan of port 21 is no FTP traffic.
    const isBare = source.protocol[flow] === IpProtocol.Tcp && source.payload[client] + source.payload[server] === 0;
    let name = isBare ? (bareTcp ??= textRow('TCP')) : nameRows.get(kind);
    if (name === undefined) {
      const service = serviceOf(traffic, flow);
      nameRows.set(
        kind,
        (name = textRow(service.name ?? PROTOCOL_LABELS[service.protocol] ?? service.protocol.toUpperCase())),
      );
    }
    flows.protocolName[row] = name;
    flows.link[row] = flowLink[flow];
    flows.clientAddress[row] = source.address[client];
    flows.serverAddress[row] = source.address[server];
    flows.protocol[row] = source.protocol[flow];
    flows.state[row] = flowState[flow];
    flows.folded[row] = source.traits[flow] & Trait.Folded ? 1 : 0;
    flows.start[row] = source.start[flow];
    flows.end[row] = source.end[flow];
    flows.firstFrame[row] = source.firstFrame[flow];
    flows.packetsOut[row] = source.packets[client];
    flows.packetsIn[row] = source.packets[server];
    flows.bytesOut[row] = source.bytes[client];
    flows.bytesIn[row++] = source.bytes[server];
  }
  return flows;
}

const PROTOCOL_LABELS: Record<string, string> = { icmpv6: 'ICMPv6', link: 'Link layer' };

function linkTable(
  { links: { count, client, server } }: DeviceGraph,
  flows: AnalysisTables['flows'],
): AnalysisTables['links'] {
  const links = {
    source: client,
    target: server,
    flows: new Uint32Array(count),
    packets: new Float64Array(count),
    bytes: new Float64Array(count),
    start: new Float64Array(count).fill(Infinity),
    end: new Float64Array(count),
  };
  for (let flow = 0; flow < flows.link.length; flow++) {
    const link = flows.link[flow];
    links.flows[link]++;
    links.packets[link] += flows.packetsOut[flow] + flows.packetsIn[flow];
    links.bytes[link] += flows.bytesOut[flow] + flows.bytesIn[flow];
    links.start[link] = Math.min(links.start[link], flows.start[flow]);
    links.end[link] = Math.max(links.end[link], flows.end[flow]);
  }
  return links;
}

function hostTable(
  graph: DeviceGraph,
  flows: AnalysisTables['flows'],
  { score, judged, community }: HostScores,
): AnalysisTables['hosts'] {
  const { count, kind, address } = graph.hosts;
  const hosts = {
    kind: kind.slice(0, count),
    address: address.slice(0, count),
    detail: new Int32Array(count).fill(-1),
    name: new Int32Array(count),
    nameFrame: new Float64Array(count),
    score,
    judged,
    community,
    packetsSent: new Float64Array(count),
    bytesSent: new Float64Array(count),
    packetsReceived: new Float64Array(count),
    bytesReceived: new Float64Array(count),
    firstSeen: new Float64Array(count).fill(graph.end),
    lastSeen: new Float64Array(count),
  };
  function add(host: number, flow: number, isClient: boolean): void {
    hosts.packetsSent[host] += (isClient ? flows.packetsOut : flows.packetsIn)[flow];
    hosts.bytesSent[host] += (isClient ? flows.bytesOut : flows.bytesIn)[flow];
    hosts.packetsReceived[host] += (isClient ? flows.packetsIn : flows.packetsOut)[flow];
    hosts.bytesReceived[host] += (isClient ? flows.bytesIn : flows.bytesOut)[flow];
    hosts.firstSeen[host] = Math.min(hosts.firstSeen[host], flows.start[flow]);
    hosts.lastSeen[host] = Math.max(hosts.lastSeen[host], flows.end[flow]);
  }
  for (let flow = 0; flow < flows.link.length; flow++) {
    add(graph.links.client[flows.link[flow]], flow, true);
    add(graph.links.server[flows.link[flow]], flow, false);
  }
  // A forger's packets are counted under its crowd, but it was there while they were sent.
  for (const [crowd, { sender }] of graph.hosts.gatherings) {
    if (sender < 0) continue;
    hosts.firstSeen[sender] = Math.min(hosts.firstSeen[sender], hosts.firstSeen[crowd]);
    hosts.lastSeen[sender] = Math.max(hosts.lastSeen[sender], hosts.lastSeen[crowd]);
  }
  for (let host = 0; host < count; host++) hosts.lastSeen[host] = Math.max(hosts.lastSeen[host], hosts.firstSeen[host]);
  return hosts;
}

export function protocolMix({ flows, texts }: AnalysisTables): Analysis['protocols'] {
  const packets = new Float64Array(texts.length);
  const bytes = new Float64Array(texts.length);
  for (let flow = 0; flow < flows.link.length; flow++) {
    packets[flows.protocolName[flow]] += flows.packetsOut[flow] + flows.packetsIn[flow];
    bytes[flows.protocolName[flow]] += flows.bytesOut[flow] + flows.bytesIn[flow];
  }
  return texts
    .flatMap((name, row) => (packets[row] > 0 ? [{ name, packets: packets[row], bytes: bytes[row] }] : []))
    .sort((a, b) => b.packets - a.packets);
}
