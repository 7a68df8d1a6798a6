import {
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatService,
  plural,
} from '../../../shared/format.ts';
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { HostKind } from '../../graph/hosts.ts';
import { hasPorts, serviceOf } from '../../graph/services.ts';
import { Trait } from '../../traffic/traffic.ts';
import { flowsDuring, spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { commonest, count, distinct, groupBy, joined, sum } from '../flows.ts';
import { oddFlagKinds } from './odd-flags.ts';
import { isFailedProbe, isOpenPort, probedPort } from './probes.ts';

/** Version probes and scripts follow a scan within this time, and belong to it. */
const AFTERMATH_SECONDS = 60;
const PROBE_BYTES = 2000;
/** A server calls its client back from here for each file, and a firewall often stops it. */
const FTP_DATA_PORT = 20;

/** Many ports on one address, at any speed. One finding for each scanner. */
export function* portScans(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const { tcpPorts, udpPorts } = scene.thresholds.scan;
  const failed = scene.flowsWhere((flow) => isFailedProbe(graph, flow));
  const scans = new Map<number, number[][]>();
  for (const [link, probes] of scene.groupsOfAtLeast(
    Math.min(tcpPorts, udpPorts),
    failed,
    (flow) => graph.flowLink[flow],
  )) {
    const [source, target] = [graph.links.client[link], graph.links.server[link]];
    if (graph.hosts.kind[source] === HostKind.Crowd || scene.isGroup(target)) continue;
    const byAddress = groupBy(probes, (flow) => flows.address[2 * flow + 1] * 256 + flows.protocol[flow]);
    const parts = [...byAddress.values()].filter((rows) => isScan(scene, rows));
    const scanned = joined(parts);
    if (scanned.length === 0) continue;
    const { start, end } = spanOf(graph, scanned);
    const addresses = new Set(parts.map(([flow]) => flows.address[2 * flow + 1]));
    const isPart = (flow: number): boolean =>
      hasPorts(graph.traffic, flow) &&
      !(flows.traits[flow] & Trait.ServerFirst) &&
      addresses.has(flows.address[2 * flow + 1]) &&
      flows.start[flow] >= start - 2 &&
      flows.payload[2 * flow] < PROBE_BYTES &&
      flows.logins[3 * flow] === 0;
    const rows = flowsDuring(graph, scene.flowsIn(graph.flowsOfLink, link).filter(isPart), [
      { start, end: end + AFTERMATH_SECONDS },
    ]);
    const isProbe = (flow: number): boolean =>
      graph.flowState[flow] !== FlowState.Established || flows.start[flow] <= end + 2;
    if (rows.length === 0) continue;
    if (!scans.has(source)) scans.set(source, []);
    scans.get(source)!.push(rows.filter(isProbe));
  }
  for (const [source, parts] of scans) yield describe(scene, source, joined(parts));
}

function isScan({ graph, thresholds }: Scene, rows: number[]): boolean {
  const { flows } = graph.traffic;
  const least = flows.protocol[rows[0]] === IpProtocol.Tcp ? thresholds.scan.tcpPorts : thresholds.scan.udpPorts;
  if (rows.length < least) return false;
  const ports = distinct(rows, (flow) => probedPort(graph, flow));
  const isSyn =
    flows.protocol[rows[0]] === IpProtocol.Tcp && count(rows, (flow) => flows.syns[2 * flow] > 0) * 2 > rows.length;
  // Passive FTP, media and NAT traversal also try many ports, but only high ones, and few hundreds at most.
  const hasServicePorts = count(ports, (port) => port < 1024) >= 3 || ports.length >= (isSyn ? 25 : 300);
  const isActiveFtp =
    ports.length < 300 &&
    rows.every((flow) => flows.port[2 * flow] === FTP_DATA_PORT && probedPort(graph, flow) >= 1024);
  return ports.length >= least && hasServicePorts && !isActiveFtp;
}

function techniqueOf({ graph }: Scene, rows: number[]): string {
  const { flows } = graph.traffic;
  const styleOf = (flow: number): number =>
    flows.protocol[flow] === IpProtocol.Udp ? -1 : flows.syns[2 * flow] > 0 ? TcpFlag.Syn : flows.flags[2 * flow] & 63;
  const style = commonest(rows, styleOf).value;
  if (style === -1) return 'UDP';
  if (style === TcpFlag.Syn) {
    const open = rows.filter((flow) => flows.traits[flow] & Trait.Accepted);
    return open.length > 0 && open.every((flow) => flows.traits[flow] & Trait.Acknowledged) ? 'TCP connect' : 'TCP SYN';
  }
  return `TCP ${style === 0 ? 'NULL' : style & TcpFlag.Urg ? 'Xmas' : style & TcpFlag.Fin ? 'FIN' : 'ACK'}`;
}

/** "SSH (22/tcp) on 10.0.0.5", for each port that answered. */
export function openPortsOf(scene: Scene, rows: number[]): string[] {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const open = rows.filter((flow) => isOpenPort(graph, flow));
  return [...groupBy(open, (flow) => graph.flowServer[flow])].map(([host, own]) => {
    const byPort = [...groupBy(own, (flow) => flows.port[2 * flow + 1] * 256 + flows.protocol[flow])].sort(
      ([a], [b]) => a - b,
    );
    return `${formatList(
      byPort.map(([, [flow]]) => formatService(serviceOf(graph.traffic, flow))),
      10,
    )} on ${scene.directory.label(host)}`;
  });
}

export function scanTechniques(scene: Scene, source: number, targets: number[], inside: string): string[] {
  const isIndustrial = targets.slice(0, 64).some((target) => scene.industrialServiceOf(target) !== null);
  const isFromOutside = !scene.isDevice(source) && targets.some((target) => scene.isDevice(target));
  return [isFromOutside ? 'T1595' : inside, ...(isIndustrial ? ['T0846'] : [])];
}

function describe(scene: Scene, source: number, rows: number[]): Detection {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const targets = distinct(rows, (flow) => graph.flowServer[flow]);
  const ports = distinct(rows, (flow) => probedPort(graph, flow)).sort((a, b) => a - b);
  const { start, end } = spanOf(graph, rows);
  const technique = techniqueOf(scene, rows);
  const open = openPortsOf(scene, rows);
  const inState = (state: number): string => formatCount(count(rows, (flow) => graph.flowState[flow] === state));
  const fingerprints = oddFlagKinds(graph, rows);
  const sourcePort = commonest(rows, (flow) => flows.port[2 * flow]);
  const rate = rows.length / Math.max(end - start, 1e-3);
  const whom = targets.length === 1 ? scene.title(targets[0]) : scene.list(targets);
  return {
    kind: 'port-scan',
    severity:
      scene.isDevice(source) && open.length > 0 && (targets.length > 1 || ports.length >= 500) ? 'high' : 'medium',
    confidence: ports.length >= 30 ? 'high' : 'medium',
    sources: [source],
    targets,
    flows: rows,
    selector: scene.select(rows),
    title: `${technique} port scan of ${targets.length > 2 ? plural(targets.length, 'host') : scene.list(targets)} by ${scene.title(source)}`,
    summary: `${scene.title(source)} tried ${plural(ports.length, 'port')} on ${whom} in ${formatDuration(end - start)}. ${open.length > 0 ? 'It found open ports.' : 'None is seen to be open.'}`,
    evidence: [
      `${plural(
        sum(rows, (flow) => flows.packets[2 * flow]),
        'packet',
      )} in ${plural(rows.length, 'probe')}, to ports from ${ports[0]} to ${ports.at(-1)}.`,
      `${inState(FlowState.Refused)} probes were refused and ${inState(FlowState.Unanswered)} went unanswered.`,
      rate >= 1
        ? `Rate: ${formatNumber(rate)} probes a second.`
        : `A slow scan: one probe every ${formatDuration(1 / rate)}.`,
      ...(sourcePort.share > 0.5
        ? [
            `Most probes came from one source port, ${sourcePort.value}, which takes a tool that writes its own packets.`,
          ]
        : []),
      ...(fingerprints.length >= 2
        ? [`It also sent the flag combinations used to tell a host's operating system: ${formatList(fingerprints, 5)}.`]
        : []),
    ],
    impact:
      open.length > 0
        ? [`The scanner now knows of ${formatList(open, 8)}.`]
        : ['The capture shows no port answering as open.'],
    techniques: scanTechniques(scene, source, targets, 'T1046'),
  };
}
