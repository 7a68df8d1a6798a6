// One host asking many addresses the same thing, by ARP, ping or on one port. One finding for each scanner.
import type { FindingKind } from '../../../shared/attack-types.ts';
import { formatCount, formatDuration, formatList, formatService, plural } from '../../../shared/format.ts';
import { formatNetwork } from '../../decode/address.ts';
import { Application } from '../../decode/application/applications.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { countAddresses, coveringNetwork } from '../../graph/crowds.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { HostKind } from '../../graph/hosts.ts';
import { hasPorts, serviceOf } from '../../graph/services.ts';
import { DHCP_CLIENT_PORT, echoPort, isIcmp } from '../../traffic/direction.ts';
import { ARP, ArpOperation, SERVER, Trait } from '../../traffic/traffic.ts';
import { Activity, spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { count, distinct, groupBy, joined, sum } from '../flows.ts';
import { isMonitoring } from './monitoring.ts';
import { openPortsOf, scanTechniques } from './port-scan.ts';
import { isFailedProbe } from './probes.ts';

const FILE_SHARING: number[] = [Application.BitTorrent, Application.Gnutella];
/** ICMP timestamp and address mask requests, which scanners use beside echo. */
const OTHER_PINGS = [13 << 8, 17 << 8];

/** Telnet, SMB and remote desktops, which nothing honest seeks at unnamed addresses on the internet. */
const LOGIN_PORTS = [23, 445, 2323, 3389, 5555, 5900];

/** Windows computers ask each other for pieces of updates here, and most of them are asleep or firewalled. */
const UPDATES = { port: 7680, mostPeers: 250 };

const SMALLER_SHARE = 0.25;

export function* sweeps(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const { localHosts, remoteHosts, remoteLoginHosts, pingedHosts, arpTargets } = scene.thresholds.scan;
  const asking = scene.flowsWhere((flow) => isQuestion(graph, flow));
  const weight = (flow: number): number => (flows.traits[flow] & Trait.Folded ? flows.packets[2 * flow] : 1);
  const least = Math.min(localHosts, remoteHosts, remoteLoginHosts, pingedHosts, arpTargets);
  const fewest = Math.min(least, remoteHosts / 2) * SMALLER_SHARE;
  for (const [source, own] of scene.groupsOfAtLeast(least, asking, (flow) => graph.flowClient[flow], weight)) {
    if (graph.hosts.kind[source] === HostKind.Crowd) continue;
    const byPort = [
      ...groupBy(own, (flow) => flows.protocol[flow] * 65536 + flows.port[2 * flow + SERVER]).values(),
    ].filter((rows) => sum(rows, weight) >= fewest && addressesReached(graph, rows) >= fewest);
    if (byPort.length === 0) continue;
    const sharesFiles = isFileSharer(scene, own);
    const sweptAt = (share: number): number[][] =>
      byPort
        .filter((rows) => sum(rows, weight) >= least * share)
        .map((rows) => sweptAmong(scene, rows, sharesFiles, share))
        .filter((rows) => rows.length > 0);
    // Once a host is sweeping, or comes near it on several ports, its smaller efforts belong to the sweep too.
    const parts = sweptAt(SMALLER_SHARE).sort((a, b) => b.length - a.length);
    if (parts.length > 0 && (sweptAt(1).length > 0 || sweptAt(0.5).length >= 3)) yield describe(scene, source, parts);
  }
}

function isQuestion(graph: DeviceGraph, flow: number): boolean {
  const { flows } = graph.traffic;
  const [protocol, port] = [flows.protocol[flow], flows.port[2 * flow + SERVER]];
  const kind = graph.hosts.kind[graph.flowServer[flow]];
  if (flows.traits[flow] & Trait.ServerFirst || kind === HostKind.Group || kind === HostKind.Crowd) return false;
  if (protocol === ARP) return port === ArpOperation.Request;
  // An offer answers a request that came from another address.
  if (flows.application[flow] === Application.Dhcp && port === DHCP_CLIENT_PORT) return false;
  if (isIcmp(protocol))
    return port === echoPort(protocol) || (protocol === IpProtocol.Icmp && OTHER_PINGS.includes(port));
  return hasPorts(graph.traffic, flow);
}

/** File sharing tries many peers, each on a port of its own choosing, and most are gone. */
export function isFileSharer({ graph }: Scene, rows: number[]): boolean {
  const { flows } = graph.traffic;
  if (count(rows, (flow) => FILE_SHARING.includes(flows.application[flow])) >= 3) return true;
  const outward = rows.filter(
    (flow) =>
      !graph.networks.isLocal[flows.address[2 * flow + SERVER]] &&
      flows.port[2 * flow + SERVER] >= 1024 &&
      hasPorts(graph.traffic, flow),
  );
  const answered = outward.filter((flow) => graph.flowState[flow] === FlowState.Established);
  const peers = distinct(answered, (flow) => flows.address[2 * flow + SERVER]).length;
  return (
    peers >= 10 &&
    peers * 10 >= distinct(outward, (flow) => flows.address[2 * flow + SERVER]).length &&
    distinct(answered, (flow) => flows.port[2 * flow + SERVER]).length >= 10
  );
}

export const addressesReached = ({ traffic }: DeviceGraph, rows: number[]): number =>
  countAddresses(
    traffic,
    distinct(rows, (flow) => traffic.flows.address[2 * flow + SERVER]),
  );

/** The flows to one port, or of one kind of ping, if they make a sweep by `share` of the thresholds. */
function sweptAmong(scene: Scene, rows: number[], sharesFiles: boolean, share: number): number[] {
  const { graph, directory } = scene;
  const { flows } = graph.traffic;
  const limits = scene.thresholds.scan;
  const [protocol, port] = [flows.protocol[rows[0]], flows.port[2 * rows[0] + SERVER]];
  const reached = (part: number[]): number => addressesReached(graph, part);
  const serverOf = (flow: number): number => flows.address[2 * flow + SERVER];

  if (protocol === ARP) {
    const silent = rows.filter((flow) => graph.cards.bindingOf[serverOf(flow)] < 0);
    if (reached(silent) < limits.arpTargets * share || silent.length * 2 < rows.length) return [];
    // Its requests for live hosts at other times are ordinary ones.
    const { start, end } = spanOf(graph, silent);
    return rows.filter((flow) => flows.start[flow] >= start - 2 && flows.end[flow] <= end + 2);
  }
  const sharesUpdates = protocol === IpProtocol.Tcp && port === UPDATES.port && reached(rows) < UPDATES.mostPeers;
  if (sharesUpdates || isMonitoring(graph, rows)) return [];
  // An address that the host looked up by name is one that it meant to reach.
  const unnamed = rows.filter(
    (flow) => graph.networks.isLocal[serverOf(flow)] || directory.nameRowOf(serverOf(flow)) < 0,
  );
  const { true: local = [], false: remote = [] } = Object.groupBy(unnamed, (flow) =>
    String(graph.networks.isLocal[serverOf(flow)] === 1),
  );
  if (isIcmp(protocol)) {
    // A sweep moves on as soon as a host has answered.
    const once = (part: number[]): number[] =>
      part.filter((flow) => flows.packets[2 * flow] <= 4 || flows.packets[2 * flow + SERVER] === 0);
    const inBurst = (part: number[]): boolean => Activity.ofStarts(graph, part).busiest(30) >= limits.pingedHosts;
    const mostlySilent = (part: number[]): boolean =>
      count(part, (flow) => flows.packets[2 * flow + SERVER] === 0) * 2 >= part.length;
    const isSweep = (part: number[], least: number): boolean =>
      reached(part) >= least * share &&
      (mostlySilent(part) || (inBurst(part) && coveringNetwork(graph.traffic, part.map(serverOf)) !== null));
    return [
      ...(isSweep(once(local), limits.pingedHosts) ? local : []),
      ...(isSweep(once(remote), limits.remoteHosts / 2) ? remote : []),
    ];
  }
  const isBare = (flow: number): boolean =>
    isFailedProbe(graph, flow) ||
    (protocol === IpProtocol.Tcp &&
      flows.syns[2 * flow] > 0 &&
      flows.payload[2 * flow] === 0 &&
      flows.end[flow] - flows.start[flow] < 5);
  const isSweep = (part: number[], least: number): boolean => {
    const bare = reached(part.filter(isBare));
    return bare >= least * share && bare >= 0.6 * reached(part);
  };
  // A resolver or a time client asks many servers, and a capture of one direction shows none answering.
  const isLookup = protocol === IpProtocol.Udp && (port === 53 || port === 123 || port === 443 || port === 3478);
  const usualLeast =
    protocol === IpProtocol.Tcp && LOGIN_PORTS.includes(port) ? limits.remoteLoginHosts : limits.remoteHosts;
  const remoteLeast = sharesFiles && port >= 1024 ? Infinity : usualLeast * (isLookup ? 20 : 1);
  const isProbe = (flow: number): boolean =>
    flows.payload[2 * flow] < 2000 || (flows.traits[flow] & Trait.Folded) !== 0;
  return [...(isSweep(local, limits.localHosts) ? local : []), ...(isSweep(remote, remoteLeast) ? remote : [])].filter(
    isProbe,
  );
}

function describe(scene: Scene, source: number, parts: number[][]): Detection {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const rows = joined(parts);
  const kindOf = ([flow]: number[]): FindingKind =>
    flows.protocol[flow] === ARP ? 'arp-sweep' : isIcmp(flows.protocol[flow]) ? 'ping-sweep' : 'host-sweep';
  const wayOf = (part: number[]): string =>
    kindOf(part) === 'arp-sweep'
      ? 'ARP'
      : kindOf(part) === 'ping-sweep'
        ? 'ping'
        : formatService(serviceOf(graph.traffic, part[0]));
  const kind = parts.some((part) => kindOf(part) === 'host-sweep') ? 'host-sweep' : kindOf(parts[0]);
  const ways = [...new Set(parts.map(wayOf))];
  const reached = plural(addressesReached(graph, rows), 'address', 'addresses');
  const network = coveringNetwork(
    graph.traffic,
    rows.map((flow) => flows.address[2 * flow + SERVER]),
  );
  const where = network ? ` in ${formatNetwork(network)}` : '';
  const isLive = (flow: number): boolean =>
    flows.protocol[flow] === ARP
      ? graph.cards.bindingOf[flows.address[2 * flow + SERVER]] >= 0
      : flows.packets[2 * flow + SERVER] > 0;
  const live = distinct(rows.filter(isLive), (flow) => graph.flowServer[flow]).filter((host) => host !== source);
  const ranges = distinct(rows, (flow) => graph.flowServer[flow]).filter((host) => host !== source);
  const targets = [...new Set([...ranges.filter((host) => graph.hosts.gatherings.has(host)), ...live, ...ranges])];
  const { start, end } = spanOf(graph, rows);
  const open = openPortsOf(scene, rows);
  // A router asks by ARP for whatever address a packet from elsewhere is for, and many survey their own network.
  const isRelayed = kind === 'arp-sweep' && parts.length === 1 && graph.gateways.has(source);
  return {
    kind,
    severity: isRelayed ? 'low' : 'medium',
    confidence: isRelayed ? 'low' : rows.length >= 50 ? 'high' : 'medium',
    sources: [source],
    targets,
    flows: rows,
    selector: scene.select(rows),
    title: `Sweep of ${reached}${where} by ${scene.title(source)}, using ${formatList(ways, 2)}`,
    summary: `${scene.title(source)} probed ${reached}${where} in ${formatDuration(end - start)}, to learn which hosts are there. ${isRelayed ? 'It is the gateway, so it may be relaying a scan from another network or making its own list of devices.' : 'Inventory tools and some device-discovery apps do the same.'}`,
    evidence: parts.slice(0, 6).map(
      (part) =>
        `By ${wayOf(part)}: ${plural(
          sum(part, (flow) => flows.packets[2 * flow]),
          'packet',
        )} to ${plural(addressesReached(graph, part), 'address', 'addresses')}, of which ${formatCount(addressesReached(graph, part.filter(isLive)))} are live.`,
    ),
    impact: [
      live.length > 0
        ? `${plural(live.length, 'host')} can be seen to be live: ${scene.list(live, 6)}.`
        : 'No answer is in the capture.',
      ...(open.length > 0 ? [`The scanner now knows of ${formatList(open, 8)}.`] : []),
    ],
    techniques: scanTechniques(scene, source, targets, kind === 'host-sweep' ? 'T1046' : 'T1018'),
  };
}
