import { formatBytes, formatDuration, formatPercent, formatService, plural } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { HostKind } from '../../graph/hosts.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import type { Detection, Scene } from '../detector.ts';
import { count, distinct, groupBy, mainService, median } from '../flows.ts';

/** Protocols whose job is to call at intervals. */
const ROUTINE: number[] = [
  Application.Dns,
  Application.Ntp,
  Application.Stun,
  Application.Mqtt,
  Application.BitTorrent,
  Application.Smtp,
];
/** Connections this close together are one visit. */
const VISIT_SECONDS = 0.5;
/** A timer keeps its intervals closer than this; more spread was put there on purpose, or by a slow answer. */
const TIMER_SPREAD = 0.04;

/**
 * A device that opens a small connection to one outside server again and again. Honest devices poll their cloud too,
 * so it is an alert only with a second sign: a bare address, deliberate jitter, or a pace that no poll needs.
 */
export function* beacons(scene: Scene): Iterable<Detection> {
  const { graph, directory } = scene;
  const { flows, names, texts } = graph.traffic;
  const limits = scene.thresholds.botnet;
  const calls = scene.flowsWhere(
    (flow) =>
      !(flows.traits[flow] & (Trait.Guessed | Trait.Folded)) &&
      graph.hosts.kind[graph.flowServer[flow]] === HostKind.Remote &&
      !ROUTINE.includes(flows.application[flow]),
    IpProtocol.Tcp,
  );
  for (const [source, own] of scene.groupsOfAtLeast(limits.beacons, calls, (flow) => graph.flowClient[flow])) {
    if (graph.hosts.gatherings.has(source)) continue;
    const nameOf = (flow: number): number => names.text[directory.nameRowOf(flows.address[2 * flow + SERVER])] ?? 0;
    const destinationOf = (flow: number): number =>
      (nameOf(flow) || -graph.flowServer[flow] - 1) * 65536 + flows.port[2 * flow + SERVER];
    for (const rows of groupBy(own, destinationOf).values()) {
      const rhythm = rows.length >= limits.beacons ? rhythmOf(scene, rows) : undefined;
      if (rhythm) yield describe(scene, source, rows, rhythm, texts[nameOf(rows[0])] || undefined);
    }
  }
}

interface Rhythm {
  calls: number;
  interval: number;
  /** The median distance of an interval from the usual one, as a share of it. */
  spread: number;
  /** Whether they vary within set bounds, as added jitter makes them and a client's back-off does not. */
  isJittered: boolean;
  bytes: number;
}

function rhythmOf({ graph, thresholds }: Scene, rows: number[]): Rhythm | undefined {
  const { flows } = graph.traffic;
  const starts = [...Float64Array.from(rows, (flow) => flows.start[flow]).sort()];
  const visits = starts.filter((start, index) => index === 0 || start - starts[index - 1] > VISIT_SECONDS);
  if (visits.length < thresholds.botnet.beacons) return undefined;
  const intervals = visits.slice(1).map((start, index) => start - visits[index]);
  const interval = median(intervals);
  const spread = median(intervals.map((each) => Math.abs(each - interval))) / interval;
  const isSteady = count(intervals, (each) => each > interval / 3 && each < interval * 3) >= 0.85 * intervals.length;
  const isBounded = count(intervals, (each) => Math.abs(each - interval) <= 0.55 * interval) >= 0.9 * intervals.length;
  const isJittered = spread > TIMER_SPREAD && isBounded && visits.length >= 1.5 * thresholds.botnet.beacons;
  const sizes = rows.map((flow) => flows.payload[2 * flow]);
  const bytes = median(sizes);
  const isAlike = count(sizes, (size) => Math.abs(size - bytes) <= Math.max(100, bytes / 4)) >= 0.7 * sizes.length;
  return spread <= thresholds.botnet.jitter && isSteady && isAlike && bytes < 10_000
    ? { calls: visits.length, interval, spread, isJittered, bytes }
    : undefined;
}

function describe(
  scene: Scene,
  source: number,
  rows: number[],
  { calls, interval, spread, isJittered, bytes }: Rhythm,
  name: string | undefined,
): Detection {
  const { graph } = scene;
  const targets = distinct(rows, (flow) => graph.flowServer[flow]);
  const service = mainService(graph, rows);
  const reached = count(rows, (flow) => graph.flowState[flow] === FlowState.Established);
  const isReached = reached * 2 > rows.length;
  const isCommonPort = service.port === 80 || service.port === 443 || service.port === 8883;
  const signs = [
    !name &&
      'No DNS answer, TLS name or HTTP host in the capture names the server, so the address is built in or was looked up earlier.',
    isJittered && interval >= 5 && 'The intervals vary more than a timer does. Malware adds such jitter to hide.',
    isReached &&
      interval < 5 &&
      calls >= 3 * scene.thresholds.botnet.beacons &&
      'It reconnects every few seconds, where an honest client would keep one connection open.',
  ].filter((sign) => sign !== false);
  // A device whose cloud is down retries on a timer too.
  const isAlert = isReached ? signs.length > 0 : !name && !isCommonPort;
  const where = targets.length === 1 ? scene.title(targets[0]) : scene.list(targets);
  return {
    kind: 'beacon',
    severity: isAlert ? 'medium' : 'info',
    confidence: signs.length >= 2 ? 'medium' : 'low',
    sources: [source],
    targets,
    flows: rows,
    service,
    domain: name,
    selector: scene.select(rows, { bothWays: true }),
    title: `${scene.title(source)} calls ${where} every ${formatDuration(interval)}`,
    summary: `${scene.title(source)} connected to ${where} on ${formatService(service)} ${plural(calls, 'time')}, about every ${formatDuration(interval)}. Malware asks its command server for work in this way${isAlert ? '' : ', but so does a device that polls its cloud, and nothing else here speaks against it'}.`,
    evidence: [
      `Half of the intervals are within ${formatPercent(spread)} of the usual one, and each call sends about ${formatBytes(bytes)}.`,
      ...signs,
    ],
    impact: [
      reached > 0 ? `${plural(reached, 'connection')} reached the server.` : 'No connection reached the server.',
    ],
    techniques: ['T1071'],
  };
}
