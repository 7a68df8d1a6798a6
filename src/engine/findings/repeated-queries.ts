import { formatDuration, formatNumber, plural, safeText } from '../../shared/format.ts';
import { Application } from '../decode/application/applications.ts';
import { FlowState } from '../graph/flow-states.ts';
import { listOf } from '../graph/groups.ts';
import { SERVER } from '../traffic/traffic.ts';
import { Activity } from './activity.ts';
import type { Detection, Scene } from './detector.ts';
import { groupBy, sum } from './flows.ts';
import { domainsOver, lookupsWhere } from './lookups.ts';
import { isPassedOn } from './relays.ts';

/** Queries a second. An answer stays valid for a minute or more, and a failed query is retried with longer pauses. */
const STEADY_RATE = 0.8;

/** By domain: the packets that a client sent to servers with a name under it, and that were answered. */
function packetsByDomain({ graph, directory }: Scene, client: number): Map<string, number> {
  const { flows, names, texts } = graph.traffic;
  const held = listOf(graph.flowsOfClient, client).filter(
    (flow) => graph.flowState[flow] === FlowState.Established && flows.application[flow] !== Application.Dns,
  );
  const packets = new Map<string, number>();
  for (const [address, rows] of groupBy(held, (flow) => flows.address[2 * flow + SERVER])) {
    const sent = sum(rows, (flow) => flows.packets[2 * flow]);
    for (const domain of domainsOver(texts[names.text[directory.nameRowOf(address)] ?? 0]))
      packets.set(domain, (packets.get(domain) ?? 0) + sent);
  }
  return packets;
}

/** The same DNS question without end: a signal to whoever watches for it, a load on the resolver, or a fault. */
export function* repeatedQueries(scene: Scene): Iterable<Detection> {
  const { domains } = scene.graph.traffic;
  const isRepeated = (row: number): boolean =>
    domains.queries[row] >= scene.thresholds.botnet.repeatedQueries &&
    domains.names[row] <= 2 &&
    domains.queries[row] >= STEADY_RATE * (domains.end[row] - domains.start[row]);
  for (const { client, servers, domain, rows, flows } of lookupsWhere(scene, isRepeated)) {
    if (flows.every((flow) => scene.isExplained[flow])) continue;
    const queries = sum(rows, (row) => domains.queries[row]);
    // A program without a cache looks a server up each time that it has something to say to it.
    if ((scene.once(packetsByDomain, client).get(domain) ?? 0) >= queries) continue;
    if (isPassedOn(scene, flows, Activity.of(scene.graph, flows))) continue;
    const answers = sum(rows, (row) => domains.answers[row]);
    const seconds = Math.max(1, ...rows.map((row) => domains.end[row] - domains.start[row]));
    yield {
      kind: 'dns-abuse',
      severity: 'medium',
      confidence: 'low',
      sources: [client],
      targets: servers,
      flows,
      domain,
      selector: scene.select(flows, { bothWays: true, domain }),
      title: `${scene.title(client)} asks for ${safeText(domain)} without pause`,
      summary: `${scene.title(client)} sent ${plural(queries, 'DNS query', 'DNS queries')} for the same name under ${safeText(domain)} in ${formatDuration(seconds)}. No resolver library behaves so: it is a script, a beacon, or a device stuck in a loop.`,
      evidence: [`Rate: ${formatNumber(queries / seconds)} queries a second, with no back-off.`],
      impact: [
        answers > 0
          ? `${plural(answers, 'query was', 'queries were')} answered, and it went on asking.`
          : 'No answer is in the capture.',
      ],
      techniques: ['T1071.004'],
    };
  }
}
