import { formatBytes, formatCount, formatDuration, plural } from '../../../shared/format.ts';
import { echoPort, isIcmp } from '../../traffic/direction.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { groupBy, sum } from '../flows.ts';

/** Ping tools send up to this much by default, some with fresh random bytes each time. */
const PING_BYTES = 120;
/** A flood tool's random payloads come faster than this, in packets a second, and all in one size. */
const FLOOD_RATE = 100;

export function* icmpTunnels(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;

  function carriesData(flow: number): boolean {
    if (flows.novelties[flow] < scene.thresholds.tunnel.pingPayloads || !isIcmp(flows.protocol[flow])) return false;
    if (flows.port[2 * flow + SERVER] !== echoPort(flows.protocol[flow]) || flows.traits[flow] & Trait.Folded)
      return false;
    const packets = flows.packets[2 * flow] + flows.packets[2 * flow + SERVER];
    const payload = flows.payload[2 * flow] + flows.payload[2 * flow + SERVER];
    // Two ping programs side by side take turns, in two small sizes, and each is echoed whole.
    const isEchoedWhole = flows.payload[2 * flow + SERVER] <= flows.payload[2 * flow] && payload <= packets * 64;
    const variesInSize = payload % packets !== 0;
    if (flows.novelties[flow] * 5 < packets || isEchoedWhole) return false;
    return (
      variesInSize ||
      (payload > packets * PING_BYTES && flows.packets[2 * flow] < FLOOD_RATE * (flows.end[flow] - flows.start[flow]))
    );
  }

  const pairOf = (flow: number): string => [graph.flowClient[flow], graph.flowServer[flow]].sort().join();
  for (const rows of groupBy(scene.flowsWhere(carriesData), pairOf).values()) {
    const [source, target] = [graph.flowClient[rows[0]], graph.flowServer[rows[0]]];
    const payloadFrom = (host: number): number =>
      sum(rows, (flow) => flows.payload[2 * flow + (graph.flowClient[flow] === host ? 0 : SERVER)]);
    const packets = sum(rows, (flow) => flows.packets[2 * flow] + flows.packets[2 * flow + SERVER]);
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'icmp-tunnel',
      severity: 'high',
      confidence: 'high',
      sources: [source],
      targets: [target],
      flows: rows,
      selector: scene.select(rows, { bothWays: true }),
      title: `ICMP tunnel from ${scene.title(source)} to ${scene.directory.label(target)}`,
      summary: `${scene.title(source)} exchanged ${plural(packets, 'ping packet')} with ${scene.title(target)} in ${formatDuration(end - start)}, and they carry data rather than ping's fixed pattern.`,
      evidence: [
        `The payload changed ${formatCount(sum(rows, (flow) => flows.novelties[flow]))} times. Ping sends the same bytes each time, and the reply repeats them.`,
        `Payloads average ${formatCount((payloadFrom(source) + payloadFrom(target)) / packets)} bytes; ping's are 32 or 56.`,
      ],
      impact: [
        `Up to ${formatBytes(payloadFrom(source))} went to ${scene.directory.label(target)}, and ${formatBytes(payloadFrom(target))} came back.`,
      ],
      techniques: ['T1095', 'T1572', 'T1048'],
    };
  }
}
