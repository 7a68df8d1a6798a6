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
    const least = scene.thresholds.tunnel.pingPayloads;
    if (flows.novelties[flow] * 3 < least || !isIcmp(flows.protocol[flow])) return false;
    if (flows.port[2 * flow + SERVER] !== echoPort(flows.protocol[flow]) || flows.traits[flow] & Trait.Folded)
      return false;
    const [requests, replies] = flows.packets.subarray(2 * flow);
    const [asked, answered] = flows.payload.subarray(2 * flow);
    const [packets, payload] = [requests + replies, asked + answered];
    // A remote shell polls with empty pings for the most part, but its two directions carry different amounts.
    const isLopsided =
      Math.abs(requests - replies) <= packets / 20 && Math.max(asked, answered) > 1.5 * Math.min(asked, answered);
    if (isLopsided && asked % requests !== 0 && answered % replies !== 0) return true;
    // Two ping programs side by side take turns, in two small sizes, and each is echoed whole.
    const isEchoedWhole = answered <= asked && payload <= packets * 64;
    // Some public servers echo only the start of a large ping.
    const isCutShort =
      asked % requests === 0 &&
      answered % replies === 0 &&
      answered >= 56 * replies &&
      answered <= PING_BYTES * replies;
    if (flows.novelties[flow] < least || flows.novelties[flow] * 5 < packets || isEchoedWhole || isCutShort)
      return false;
    return (
      payload % packets !== 0 ||
      (payload > packets * PING_BYTES && requests < FLOOD_RATE * (flows.end[flow] - flows.start[flow]))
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
