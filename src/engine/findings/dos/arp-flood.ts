import { formatCount, formatDuration, plural } from '../../../shared/format.ts';
import { ARP } from '../../traffic/traffic.ts';
import { Activity, spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, sum } from '../flows.ts';
import { rateSentence } from './describe-flood.ts';
import { endingSentence } from './outage.ts';

/** A sweep asks for each address a few times; a flood keeps at it. */
const REPEATS = 20;

export function* arpFloods(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const limit = scene.thresholds.flood.arpsInMinute;
  const packetsOf = (flow: number): number => flows.packets[2 * flow];
  const repeated = scene.flowsWhere((flow) => packetsOf(flow) >= REPEATS, ARP);
  const floods = new Map<number, number[]>();
  for (const [source, own] of scene.groupsOfAtLeast(limit, repeated, (flow) => graph.flowClient[flow], packetsOf)) {
    // A host asks for an absent neighbour about once a second, and a gateway may miss hundreds.
    const isFast = (flow: number): boolean =>
      packetsOf(flow) >= limit && Activity.of(graph, [flow]).busiest(60) >= limit;
    const fast = own.filter(isFast);
    if (fast.length > 0) floods.set(source, fast);
  }
  for (const [source, rows] of floods) {
    const targets = distinct(rows, (flow) => graph.flowServer[flow]);
    const isOnlyAnswering = rows.every(
      (flow) =>
        flows.port[2 * flow + 1] !== 1 && graph.flowServer[flow] !== source && floods.has(graph.flowServer[flow]),
    );
    if (isOnlyAnswering) continue;
    const packets = sum(rows, packetsOf);
    const span = spanOf(graph, rows);
    const answers = sum(
      targets.flatMap((target) => scene.flowsIn(graph.flowsOfClient, target)),
      (flow) =>
        flows.protocol[flow] === ARP && graph.flowServer[flow] === source && graph.flowClient[flow] !== source
          ? packetsOf(flow)
          : 0,
    );
    yield {
      kind: 'arp-flood',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets,
      flows: rows,
      selector: scene.select(rows),
      title: `ARP flood on ${scene.list(targets)} from ${scene.title(source)}`,
      summary: `${scene.title(source)} sent ${plural(packets, 'ARP packet')} about ${scene.list(targets)} in ${formatDuration(span.end - span.start)}. A host needs one every minute or so. A switching loop or a faulty driver looks the same, and any card can send ARP in another's name.`,
      evidence: [rateSentence(scene, { rows, packets }, Activity.of(graph, rows))],
      impact: [
        ...(answers > 0 ? [`The target sent ${formatCount(answers)} ARP packets back.`] : []),
        'Every device on the link has to process a broadcast request.',
        endingSentence(scene, rows, span),
      ],
      techniques: ['T1498.001'],
    };
  }
}
