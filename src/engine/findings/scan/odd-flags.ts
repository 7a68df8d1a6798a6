import { formatList, plural } from '../../../shared/format.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { Trait } from '../../traffic/traffic.ts';
import { IpProtocol } from '../../decode/packet.ts';
import type { Detection, Scene } from '../detector.ts';
import { flagNames } from '../dos/describe-flood.ts';
import { count, distinct, sum } from '../flows.ts';

/** A flow that is all odd flags; one damaged segment in a real conversation is not. */
const isOdd = ({ traffic: { flows } }: DeviceGraph, flow: number): boolean =>
  (flows.traits[flow] & (Trait.IllegalFlags | Trait.Acknowledged)) === Trait.IllegalFlags;

export const oddFlagKinds = (graph: DeviceGraph, rows: number[]): string[] =>
  distinct(
    rows.filter((flow) => isOdd(graph, flow)),
    (flow) => graph.traffic.flows.flags[2 * flow] & 63,
  ).map(flagNames);

/** TCP flags that no stack sends, outside a scan: a few kinds fingerprint a host, and many abuse it. */
export function* oddFlags(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const packetsOf = (flow: number): number => flows.packets[2 * flow];
  const odd = scene.flowsWhere((flow) => isOdd(graph, flow), IpProtocol.Tcp);
  for (const [source, rows] of scene.groupsOfAtLeast(3, odd, (flow) => graph.flowClient[flow], packetsOf)) {
    const kinds = oddFlagKinds(graph, rows);
    const packets = sum(rows, packetsOf);
    const targets = distinct(rows, (flow) => graph.flowServer[flow]);
    const isProbe = kinds.length >= 3 && packets <= 30 * targets.length && rows.length >= 3 * targets.length;
    if (!isProbe && packets < scene.thresholds.scan.illegalPackets) continue;
    const answered = count(rows, (flow) => flows.packets[2 * flow + 1] > 0);
    yield {
      kind: isProbe ? 'os-probe' : 'illegal-flags',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets,
      flows: rows,
      selector: scene.select(rows, { clientPorts: true }),
      title: `${isProbe ? 'Operating system probe of' : 'Illegal TCP flags sent to'} ${scene.list(targets, 2)} by ${scene.title(source)}`,
      summary: `${scene.title(source)} sent ${plural(packets, 'TCP segment')} with flags that no network stack sends to ${scene.list(targets)}. ${isProbe ? 'How a host answers these tells its operating system.' : 'Such segments are used to slip past filters or to crash fragile stacks.'}`,
      evidence: [`Flags: ${formatList(kinds, 6)}.`],
      impact: [answered > 0 ? `The target answered in ${plural(answered, 'flow')}.` : 'No answer is in the capture.'],
      techniques: ['T1046'],
    };
  }
}
