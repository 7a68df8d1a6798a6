// Floods of packets that open no conversation: SYN, other TCP, UDP and ICMP, from one host, many, or reflectors.
import type { FindingKind } from '../../../shared/attack-types.ts';
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { HostKind } from '../../graph/hosts.ts';
import { echoPort, isIcmp, serverLikeness } from '../../traffic/direction.ts';
import { ARP, SERVER, Trait } from '../../traffic/traffic.ts';
import { Activity, flowsDuring, shareOf10s } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { commonest, count, distinct, groupBy, hostOfHalf, joined, openingHalf, sum } from '../flows.ts';
import { isPassedOn } from '../relays.ts';
import { describeFlood } from './describe-flood.ts';
import { isUnprovoked } from './unprovoked.ts';
import { hasOneSize, isUnwanted, STREAMS } from './unwanted.ts';

/** UDP services that answer a small request with a large reply. */
export const AMPLIFIERS = new Set([
  17, 19, 53, 69, 111, 123, 137, 161, 389, 427, 500, 520, 1194, 1434, 1900, 3283, 3389, 3702, 5351, 5353, 5683, 10001,
  11211, 27015, 32414, 37810, 47808,
]);

/** SNMP traps, syslog, Graphite, Jaeger, StatsD and GELF, to which programs often send each message from a new port. */
const COLLECTORS = new Set([162, 514, 2003, 6831, 8125, 12201]);
/** IPsec pads a call's packets to one size, and each direction can take its own way. */
const ENCRYPTED = [50, 51];

export function* packetFloods(scene: Scene): Iterable<Detection> {
  const { graph, thresholds } = scene;
  const { flows } = graph.traffic;
  const opening = (flow: number): number => openingHalf(graph, flow);
  const targetOf = (flow: number): number => hostOfHalf(graph, opening(flow) ^ 1);
  const suspects = scene.flowsWhere((flow) => kindOf(scene, flow) !== undefined);
  const least = Math.min(...Object.values(thresholds.flood));
  for (const [target, aimed] of scene.groupsOfAtLeast(
    least,
    suspects,
    targetOf,
    (flow) => flows.packets[opening(flow)],
  )) {
    if (graph.hosts.gatherings.has(target)) continue;
    const floods = [...groupBy(aimed, (flow) => kindOf(scene, flow)!)]
      .map(([kind, rows]) => floodAmong(scene, kind, rows, scene.isGroup(target)))
      .filter((flood) => flood !== undefined);
    const packetsIn = (rows: number[]): number => sum(rows, (flow) => flows.packets[opening(flow)]);
    const sourcesOf = (rows: number[]): number[] => distinct(rows, (flow) => hostOfHalf(graph, opening(flow)));
    const largest = floods.length > 1 ? floods.toSorted((a, b) => packetsIn(b.rows) - packetsIn(a.rows))[0].rows : [];
    // A large flood drags small ones along, such as the ICMP errors of reflectors that are down.
    const isDragged = (rows: number[]): boolean => {
      if (largest.length === 0 || packetsIn(rows) * 5 >= packetsIn(largest)) return false;
      const devices = sourcesOf(rows).filter((host) => scene.isDevice(host));
      return devices.length === 0 || new Set(devices).isSubsetOf(new Set(sourcesOf(largest)));
    };
    for (const { kind, rows } of floods) if (!isDragged(rows)) yield describeFlood(scene, kind, target, rows);
  }
}

function kindOf({ graph }: Scene, flow: number): FindingKind | undefined {
  const { flows } = graph.traffic;
  const protocol = flows.protocol[flow];
  const traits = flows.traits[flow];
  const half = openingHalf(graph, flow);
  const isCrowd = graph.hosts.kind[hostOfHalf(graph, half)] === HostKind.Crowd;
  if (isIcmp(protocol)) return 'icmp-flood';
  if (protocol === IpProtocol.Udp) return isCrowd || flows.packets[half ^ 1] === 0 ? 'udp-flood' : undefined;
  if (protocol !== IpProtocol.Tcp) {
    const isJunk = flows.packets[half ^ 1] === 0 && hasOneSize(graph, flow) && !ENCRYPTED.includes(protocol);
    return protocol < ARP && (isCrowd || isJunk) ? 'udp-flood' : undefined;
  }
  if (traits & Trait.NoPorts) return 'tcp-flood';
  const isEstablished = graph.flowState[flow] === FlowState.Established;
  if (!(traits & (Trait.Guessed | Trait.ServerFirst))) return isEstablished ? undefined : 'syn-flood';
  // Resets to a client's port answer a scan or a flood that the capture does not show.
  const isReset = (flows.flags[half] & ~TcpFlag.Ack) === TcpFlag.Rst;
  if (isReset && !isCrowd && serverLikeness(protocol, flows.port[half ^ 1]) === 0) return undefined;
  // Segments with data and no handshake pass for a conversation, until there are hundreds that nobody answers.
  return !isEstablished || flows.packets[half ^ 1] === 0 || (isCrowd && traits & Trait.ServerFirst)
    ? 'tcp-flood'
    : undefined;
}

function floodAmong(
  scene: Scene,
  kind: FindingKind,
  rows: number[],
  isToGroup: boolean,
): { kind: FindingKind; rows: number[] } | undefined {
  const { graph, thresholds } = scene;
  // Everyone talks to a group, so there only a single host's excess counts.
  const reflected =
    !isToGroup && (kind === 'udp-flood' || kind === 'tcp-flood') ? reflectedAmong(scene, rows) : undefined;
  if (reflected) return { kind: 'reflection', rows: reflected };

  const bySource = groupBy(rows, (flow) => hostOfHalf(graph, openingHalf(graph, flow)));
  let guilty: number[] = [];
  const minor: number[][] = [];
  for (const [source, own] of bySource) {
    if (graph.hosts.kind[source] === HostKind.Crowd) {
      if (Activity.of(graph, own).busiest(10) >= thresholds.flood.crowdPacketsIn10s) guilty = guilty.concat(own);
      continue;
    }
    if (looksLikeScan(scene, kind, own)) continue;
    const flooding = floodingPart(scene, kind, own, 1);
    if (flooding.length > 0) guilty = guilty.concat(flooding);
    else if (!isToGroup) minor.push(floodingPart(scene, kind, own, 0.15));
  }
  // Several hosts can share a flood that none of them would make alone.
  const partners = minor.filter((part) => part.length > 0);
  if (partners.length >= 5 && floodingPart(scene, kind, joined(partners), 2).length > 0)
    guilty = guilty.concat(joined(partners));
  return guilty.length > 0 ? { kind, rows: guilty } : undefined;
}

/** A scan tries each port a few times with next to no data. */
function looksLikeScan({ graph }: Scene, kind: FindingKind, rows: number[]): boolean {
  if (kind === 'icmp-flood' || rows.length < 12) return false;
  const { flows } = graph.traffic;
  const packets = sum(rows, (flow) => flows.packets[openingHalf(graph, flow)]);
  const payload = sum(rows, (flow) => flows.payload[openingHalf(graph, flow)]);
  const ports = distinct(rows, (flow) => flows.port[openingHalf(graph, flow) ^ 1]).length;
  return ports >= 12 && packets < ports * 8 && payload < packets * 24;
}

/** The flows that ran while the rate was over the threshold, scaled by `share`. */
function floodingPart(scene: Scene, kind: FindingKind, rows: number[], share: number): number[] {
  const { graph, thresholds } = scene;
  const { flows } = graph.traffic;
  const limits = thresholds.flood;
  const packetsOf = (flow: number): number => flows.packets[openingHalf(graph, flow)];
  const over = (limit: number, part: number[], amountOf: (flow: number) => number): number[] => {
    if (sum(part, amountOf) < limit * share) return [];
    const activity = Activity.of(graph, part, amountOf);
    return activity.busiest(10) < limit * share || (kind !== 'icmp-flood' && isPassedOn(scene, part, activity))
      ? []
      : flowsDuring(graph, part, activity.spansAbove((limit * share) / 5, 10));
  };
  if (kind === 'syn-flood') return over(limits.synsIn10s, rows, (flow) => flows.syns[2 * flow]);
  if (kind === 'icmp-flood') {
    const isPing = (flow: number): boolean =>
      flows.port[2 * flow + SERVER] === echoPort(flows.protocol[flow]) && !(flows.traits[flow] & Trait.ServerFirst);
    const pings = over(limits.pingsIn10s, rows.filter(isPing), packetsOf);
    return pings.length > 0
      ? pings
      : over(
          limits.packetsIn10s,
          rows.filter((flow) => !isPing(flow) && isUnprovoked(scene, flow)),
          packetsOf,
        );
  }

  // A capture of one direction shows honest conversations as unanswered too, but as few long flows, or known protocols.
  const isCrafted = (flow: number): boolean => packetsOf(flow) <= 3 || hasOneSize(graph, flow);
  const asksOrAnswers = (flow: number): boolean =>
    flows.requests[flow] > 0 ||
    (kind === 'udp-flood' && (flows.traits[flow] & Trait.ServerFirst) !== 0 && flows.application[flow] !== 0);
  const scattered = rows.filter((flow) => isCrafted(flow) && !asksOrAnswers(flow));
  const isReporting = (flow: number): boolean => COLLECTORS.has(flows.port[2 * flow + SERVER]);
  const mostFlows = limits.flowsIn10s * (kind === 'udp-flood' && scattered.every(isReporting) ? 10 : 1);
  const byFlows = over(mostFlows, scattered, (flow) =>
    flows.traits[flow] & Trait.Folded ? packetsOf(flow) : Math.min(packetsOf(flow), 1 + packetsOf(flow) / 100),
  );
  if (
    byFlows.length > 0 &&
    (byFlows.length >= (limits.flowsIn10s * share) / 2 || byFlows.some((flow) => flows.traits[flow] & Trait.Folded))
  )
    return byFlows;
  const unwanted = over(
    limits.packetsIn10s,
    rows.filter((flow) => isUnwanted(scene, flow)),
    packetsOf,
  );
  const isMulticast = scene.isGroup(hostOfHalf(graph, openingHalf(graph, rows[0]) ^ 1));
  if (unwanted.length > 0 || kind === 'tcp-flood' || isMulticast) return unwanted;
  return over(
    limits.streamPacketsIn10s * shareOf10s(graph),
    rows.filter((flow) => !STREAMS.includes(flows.application[flow]) && isCrafted(flow)),
    packetsOf,
  );
}

/** Answers from many servers to questions that the target never asked. */
function reflectedAmong(scene: Scene, rows: number[]): number[] | undefined {
  const { graph, thresholds } = scene;
  const { flows } = graph.traffic;
  const opening = (flow: number): number => openingHalf(graph, flow);
  const packetsOf = (flow: number): number => flows.packets[opening(flow)];
  const isTcp = flows.protocol[rows[0]] === IpProtocol.Tcp;
  const isAnswer = (flow: number): boolean =>
    isTcp
      ? (flows.traits[flow] & (Trait.Accepted | Trait.Acknowledged)) === Trait.Accepted &&
        flows.payload[opening(flow)] === 0
      : AMPLIFIERS.has(flows.port[opening(flow)]) && (flows.requests[flow] === 0 || opening(flow) & 1) !== 0;
  const answers = rows.filter(isAnswer);
  if (answers.length === 0) return undefined;
  const reflectors = new Set(answers.map((flow) => flows.address[opening(flow)]));
  const all = rows.filter(
    (flow) => isAnswer(flow) || (flows.traits[flow] & Trait.NoPorts && reflectors.has(flows.address[opening(flow)])),
  );
  const isCrowd = (flow: number): boolean => graph.hosts.kind[hostOfHalf(graph, opening(flow))] === HostKind.Crowd;
  // Random source ports hit an amplifier's now and then.
  if (count(all, isCrowd) * 3 < count(rows, isCrowd)) return undefined;
  const packets = sum(all, packetsOf);
  if (packets < thresholds.flood.reflectedPacketsIn30s) return undefined;
  const activity = Activity.of(graph, all);
  const peak = activity.busiest(30);
  const isLarge = sum(all, (flow) => flows.bytes[opening(flow)]) >= packets * 400;
  const isOneService = commonest(answers, (flow) => flows.port[opening(flow)]).share >= 0.5;
  const isMany = reflectors.size >= 8 || all.some(isCrowd);
  const limit = thresholds.flood.reflectedPacketsIn30s * (isMany && isLarge ? 1 : isMany || isLarge ? 4 : Infinity);
  if (peak < limit || !(isOneService || isMany)) return undefined;
  // The target's own resolver is not a reflector, though a capture of one direction shows it unasked too.
  const isAmplified = (flow: number): boolean =>
    !isLarge || isCrowd(flow) || flows.bytes[opening(flow)] >= packetsOf(flow) * 400;
  return flowsDuring(graph, all.filter(isAmplified), activity.spansAbove(limit / 5, 30));
}
