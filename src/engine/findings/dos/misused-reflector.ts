import { formatBytes, formatCount, formatDuration, formatService, plural } from '../../../shared/format.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { SERVER } from '../../traffic/traffic.ts';
import { Activity, spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, mainService, sum } from '../flows.ts';
import { AMPLIFIERS } from './packet-flood.ts';

const LEAST_GAIN = 5;
const OPENVPN_PORT = 1194;
/** A real client's port is new for each question, or its questions differ. */
const REPEATS = 20;

/** A reflection attack seen at the reflector: one small question over and over, in the victim's name. */
export function* misusedReflectors(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const least = scene.thresholds.flood.reflectedPacketsIn30s;
  const askedIn = (flow: number): number => flows.packets[2 * flow];
  const answersIn = (flow: number): number => flows.packets[2 * flow + SERVER];
  const amplified = scene.flowsWhere(
    (flow) =>
      askedIn(flow) >= REPEATS &&
      // A poller asks like this too, and a VPN's client acknowledges a download.
      !scene.isDevice(graph.flowClient[flow]) &&
      flows.port[2 * flow + SERVER] !== OPENVPN_PORT &&
      AMPLIFIERS.has(flows.port[2 * flow + SERVER]) &&
      flows.payload[2 * flow] % askedIn(flow) === 0 &&
      flows.novelties[flow] <= 2 &&
      flows.payload[2 * flow + SERVER] > LEAST_GAIN * flows.payload[2 * flow],
    IpProtocol.Udp,
  );
  for (const [victim, rows] of scene.groupsOfAtLeast(least, amplified, (flow) => graph.flowClient[flow], answersIn)) {
    if (Activity.of(graph, rows, answersIn).busiest(30) < least || graph.hosts.gatherings.has(victim)) continue;
    const reflectors = distinct(rows, (flow) => graph.flowServer[flow]);
    const service = mainService(graph, rows);
    const [asked, answered] = [0, SERVER].map((side) => sum(rows, (flow) => flows.payload[2 * flow + side]));
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'reflection',
      severity: 'medium',
      confidence: 'medium',
      sources: reflectors,
      targets: [victim],
      flows: rows,
      service,
      selector: scene.select(rows, { bothWays: true }),
      title: `${formatService(service)} on ${scene.list(reflectors, 2)} is used to flood ${scene.directory.label(victim)}`,
      summary: `${scene.list(reflectors)} got ${plural(sum(rows, askedIn), 'request')} of one size in ${formatDuration(end - start)}, in the name of ${scene.title(victim)}, and sent it ${formatBytes(answered)} in answer. Whoever forges such requests has the answers flood their victim.`,
      evidence: [`The answers are ${formatCount(answered / Math.max(1, asked))} times as large as the requests.`],
      impact: ['A server that answers anyone in this way will be used again, and draws abuse reports.'],
      techniques: ['T1498.002'],
    };
  }
}
