import type { Finding, Service } from '../../../shared/analysis.ts';
import type { FindingKind } from '../../../shared/attack-types.ts';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatNumber,
  formatPercent,
  formatService,
  plural,
} from '../../../shared/format.ts';
import { formatNetwork } from '../../decode/address.ts';
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import { countAddresses } from '../../graph/crowds.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { rowsOf } from '../../graph/groups.ts';
import { macText } from '../../graph/hosts.ts';
import { protocolName } from '../../graph/services.ts';
import { ARP, ArpOperation, SERVER, Trait } from '../../traffic/traffic.ts';
import { Activity, spanOf, type Span } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { endingSentence, othersDuring, troubleEvents } from './outage.ts';
import { commonest, count, distinct, hostOfHalf, mainService, openingHalf, sum } from '../flows.ts';

const WORDS: Partial<Record<FindingKind, { name: string; unit: string; technique: string }>> = {
  'syn-flood': { name: 'SYN flood', unit: 'TCP SYN', technique: 'T1499.001' },
  'tcp-flood': { name: 'TCP flood', unit: 'stray TCP segment', technique: 'T1499.001' },
  'udp-flood': { name: 'UDP flood', unit: 'datagram', technique: 'T1498.001' },
  'icmp-flood': { name: 'ICMP flood', unit: 'ICMP packet', technique: 'T1498.001' },
  reflection: { name: 'reflection flood', unit: 'unrequested answer', technique: 'T1498.002' },
};

interface Flood {
  kind: FindingKind;
  target: number;
  rows: number[];
  packets: number;
  span: Span;
}

export function describeFlood(scene: Scene, kind: FindingKind, target: number, rows: number[]): Detection {
  const { graph, directory } = scene;
  const { flows } = graph.traffic;
  const protocol = flows.protocol[rows[0]];
  const isRaw = kind === 'udp-flood' && rows.every((flow) => flows.protocol[flow] !== IpProtocol.Udp);
  const { name, unit, technique } = {
    ...WORDS[kind]!,
    ...(isRaw && { name: `${protocolName(protocol).toUpperCase()} flood` }),
  };
  const opening = (flow: number): number => openingHalf(graph, flow);
  const amountOf = (flow: number): number =>
    kind === 'syn-flood' ? flows.syns[2 * flow] : flows.packets[opening(flow)];
  const flood = { kind, target, rows, packets: sum(rows, amountOf), span: spanOf(graph, rows) };
  const origins = distinct(rows, (flow) => hostOfHalf(graph, opening(flow)));
  const crowd = origins.map((host) => graph.hosts.gatherings.get(host)).find(Boolean);
  const sender = crowd?.sender ?? -1;
  const heard = countAddresses(
    graph.traffic,
    distinct(rows, (flow) => flows.address[opening(flow)]),
  );
  // A crowd also holds the few sources whose only frame was garbled, and its label counts those.
  const addresses = crowd && heard >= 0.99 * crowd.size ? Math.max(heard, crowd.size) : heard;
  const service = mainService(graph, rows, kind === 'reflection' ? opening : undefined);
  const onPort = kind !== 'reflection' && service.port !== null;
  const victim =
    directory.label(target) +
    (onPort ? (directory.label(target).includes(':') ? ` port ${service.port}` : `:${service.port}`) : '');
  const many = `${plural(addresses, 'address', 'addresses')}${crowd?.network ? ` in ${formatNetwork(crowd.network)}` : ''}`;
  const from = origins.length === 1 && !crowd ? scene.title(origins[0]) : many;

  const isIndustrial = scene.industrialServiceOf(target) !== null;
  return {
    kind,
    severity: isIndustrial ? 'critical' : crowd || flood.packets >= 5000 ? 'high' : 'medium',
    confidence: crowd || flood.packets >= 2000 ? 'high' : 'medium',
    sources: sender >= 0 ? [sender, ...origins] : origins,
    targets: [target],
    flows: rows,
    service,
    selector: scene.select(rows, { synOnly: kind === 'syn-flood' }),
    title:
      sender >= 0
        ? `Spoofed ${name} on ${victim}, sent from inside the network by ${scene.title(sender)}`
        : `${kind === 'reflection' ? `${service.name ?? service.protocol.toUpperCase()} ` : ''}${name} on ${victim} from ${from}`,
    summary: [
      `${scene.title(target)} was sent ${plural(flood.packets, unit)}${onPort ? ` on ${formatService(service)}` : ''} in ${formatDuration(flood.span.end - flood.span.start)}.`,
      sender >= 0
        ? `They claim to come from ${many}. Those are forged: they left one local network card, ${macText(graph.traffic, crowd!.senderMac)}, which belongs to ${scene.title(sender)}.`
        : kind === 'reflection'
          ? `They come from ${from}: servers that someone queried in the target's name. The attacker is not in this capture.`
          : `They come from ${from}${crowd ? ', which may be forged; this capture does not show where the packets began' : ''}.`,
      kind === 'syn-flood' ? 'None of these handshakes completed.' : '',
    ]
      .join(' ')
      .trim(),
    evidence: [
      rateSentence(scene, flood, Activity.of(graph, rows, amountOf)),
      ...copiesSentence(scene, flood),
      ...signs(scene, flood, sender),
    ],
    impact: impactOf(scene, flood, service, crowd !== undefined),
    events: [
      ...precedingArp(scene, flood, sender >= 0 ? sender : origins[0]),
      ...troubleEvents(scene, target, rows, flood.span),
    ],
    techniques: isIndustrial ? [technique, 'T0814'] : [technique],
  };
}

export function rateSentence(
  { graph }: Scene,
  { rows, packets }: Pick<Flood, 'rows' | 'packets'>,
  activity: Activity,
): string {
  const { start, end } = spanOf(graph, rows);
  const episodes = activity.episodes();
  const seconds = episodes.length > 1 ? sum(episodes, (episode) => episode.end - episode.start) : end - start;
  const share = packets / Math.max(packets, graph.traffic.frames.decoded);
  const bursts = episodes.length > 1 ? ` over ${episodes.length} bursts` : '';
  const average = seconds > 0 ? `${formatNumber(packets / seconds)} a second on average${bursts}, and ` : '';
  return `Rate: ${average}up to ${formatCount(activity.busiest(1))} in one second; ${formatPercent(share)} of the capture's packets.`;
}

function* copiesSentence({ graph }: Scene, { kind, rows, packets }: Flood): Iterable<string> {
  const { flows } = graph.traffic;
  const copies = sum(
    rows,
    (flow) => (kind === 'syn-flood' ? flows.duplicateSyns : flows.duplicates)[openingHalf(graph, flow)],
  );
  if (copies > 0)
    yield `The capture holds second copies of ${formatCount(copies)} of these packets, ${formatCount(packets + copies)} frames in all. The figures here leave the copies out; the filter selects them too.`;
}

function* signs({ graph }: Scene, { kind, rows, packets }: Flood, sender: number): Iterable<string> {
  const { flows, paths } = graph.traffic;
  const opening = (flow: number): number => openingHalf(graph, flow);
  const ttl = commonest(rows, (flow) => paths.ttl[flows.path[opening(flow)]]);
  if (sender >= 0) {
    const ownFlow = rowsOf(graph.flowsOfClient, sender).find(
      (flow) => paths.ttl[flows.path[2 * flow]] >= 32 && paths.ttl[flows.path[2 * flow]] < 255,
    );
    const ownTtl = ownFlow === undefined ? ttl.value : paths.ttl[flows.path[2 * ownFlow]];
    const sameTtl =
      ttl.share >= 0.9
        ? ` ${formatPercent(ttl.share)} of the sources have TTL ${ttl.value}, as if none were further away than another`
        : '';
    yield `Forgery: the packets come from a card that is not the gateway's.${sameTtl && `${sameTtl}${ownTtl === ttl.value ? '' : `; the same card's own traffic has ${ownTtl}`}.`}`;
  }
  if (kind === 'syn-flood') {
    const bare = count(rows, (flow) => (flows.traits[flow] & Trait.BareSyn) !== 0) / rows.length;
    if (bare > 0.5)
      yield `Crafted packets: ${formatPercent(bare)} of the attempts have no TCP options, which operating systems always send.`;
    const isFolded = rows.some((flow) => flows.traits[flow] & Trait.Folded);
    if (!isFolded && packets > rows.length) {
      yield `${formatCount(packets - rows.length)} of the ${formatCount(packets)} repeat an earlier SYN's addresses and ports, leaving ${plural(rows.length, 'distinct attempt')}.`;
    }
    return;
  }
  const bytes = sum(rows, (flow) => flows.bytes[opening(flow)]);
  yield `Volume: ${formatBytes(bytes)}, at ${formatCount(bytes / packets)} bytes a packet.`;
  if (kind === 'reflection') yield 'The capture holds no request from the target that these packets answer.';
  if (kind === 'tcp-flood')
    yield `No handshake preceded any of the ${plural(rows.length, 'flow')}. Flags: ${flagNames(commonest(rows, (flow) => flows.flags[opening(flow)]).value)}.`;
  if (rows.some((flow) => flows.traits[flow] & Trait.Fragmented))
    yield 'Some of the packets are fragments, which a filter on ports does not stop.';
}

export const flagNames = (flags: number): string =>
  Object.entries(TcpFlag)
    .flatMap(([name, bit]) => (flags & bit ? [name.toUpperCase()] : []))
    .join('+') || 'none';

function impactOf(scene: Scene, { target, rows, span, kind }: Flood, service: Service, isCrowd: boolean): string[] {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const answersOf = (flow: number): number => flows.packets[openingHalf(graph, flow) ^ 1];
  const answers = sum(rows, answersOf);
  const impact: string[] = [];
  if (answers > 0) {
    const accepted = count(rows, (flow) => graph.flowState[flow] === FlowState.HalfOpen);
    const what =
      kind !== 'syn-flood' ? 'packet' : accepted * 2 > count(rows, (flow) => answersOf(flow) > 0) ? 'SYN-ACK' : 'reset';
    const answered = count(rows, (flow) => answersOf(flow) > 0) / rows.length;
    impact.push(`The target answered with ${plural(answers, what)}, covering ${formatPercent(answered)} of the flows.`);
    if (what === 'SYN-ACK')
      impact.push(`The port is open, so each attempt held a half-open connection on ${formatService(service)}.`);
    if (isCrowd)
      impact.push('Those answers were addressed to the claimed sources, so unrelated hosts may have received them.');
  } else if (rows.some((flow) => flows.traits[flow] & Trait.Unreachable))
    impact.push('The target, or a router before it, answered with ICMP errors.');
  else
    impact.push(
      'No answer from the target is in the capture: it dropped the packets, was overwhelmed, or its replies took another way.',
    );
  return [...impact, ...othersDuring(scene, target, rows, span), endingSentence(scene, rows, span)];
}

/** A sender that looks up its target just before the flood ties itself to it. */
function precedingArp({ graph, directory }: Scene, { target, span }: Flood, sender: number): Finding['events'] {
  const { flows } = graph.traffic;
  const request = rowsOf(graph.flowsOfClient, sender).findLast(
    (flow) =>
      flows.protocol[flow] === ARP &&
      flows.port[2 * flow + SERVER] === ArpOperation.Request &&
      graph.flowServer[flow] === target &&
      flows.start[flow] <= span.start &&
      span.start - flows.start[flow] < 10,
  );
  if (request === undefined) return [];
  return [
    {
      time: flows.start[request],
      text: `${directory.label(sender)} asks by ARP for the target (frame ${flows.firstFrame[request]}).`,
    },
  ];
}
