import { formatList, plural, safeText } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { rowsOf } from '../../graph/groups.ts';
import { macText } from '../../graph/hosts.ts';
import { periodAround } from '../../graph/sites.ts';
import { Statement } from '../../traffic/traffic.ts';
import { spanOfRows } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy, sum } from '../flows.ts';

/** A control block has one publisher, whose state number only rises. */
export function* gooseSpoofing(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { traffic, hosts } = graph;
  const { statements, flows, texts } = traffic;
  const blockOf = (row: number): number => statements.value[row];
  const disorders = groupBy(scene.statements(Statement.GooseDisorder), blockOf);
  const publishers = groupBy(scene.statements(Statement.Goose), blockOf);
  const captureStartOf = (row: number): number => {
    const [flow] = rowsOf(graph.flowsOfClient, hosts.ofMac[statements.mac[row]]);
    return flow === undefined ? graph.start : periodAround(graph, flow).start;
  };
  const suspects = [...publishers].flatMap(([block, [first, ...later]]) => {
    // Devices with default settings can share a block's name, but then both publish from the start.
    const intruders = later.filter(
      (row) => statements.start[row] < statements.end[first] && statements.start[row] - captureStartOf(row) > 10,
    );
    const disorder = disorders.get(block) ?? [];
    return later.length > 0 ? intruders : disorder.filter((row) => statements.packets[row] >= 2);
  });
  for (const [mac, rows] of groupBy(suspects, (row) => statements.mac[row])) {
    const source = hosts.ofMac[mac];
    const flowRows =
      source < 0
        ? []
        : scene.flowsIn(graph.flowsOfClient, source).filter((flow) => flows.application[flow] === Application.Goose);
    if (flowRows.length === 0) continue;
    const impersonated = distinct(rows, (row) => hosts.ofMac[statements.mac[publishers.get(blockOf(row))![0]]]).filter(
      (host) => host >= 0 && host !== source,
    );
    const isSecondCard = statements.kind[rows[0]] === Statement.Goose;
    const blocks = formatList(
      distinct(rows, blockOf).map((block) => safeText(texts[block])),
      2,
    );
    const messages = plural(
      sum(rows, (row) => statements.packets[row]),
      'GOOSE message',
    );
    const span = spanOfRows(statements, rows);
    yield {
      kind: 'goose-spoofing',
      severity: isSecondCard ? 'critical' : 'high',
      confidence: isSecondCard ? 'high' : 'medium',
      sources: [source],
      targets: [...impersonated, ...distinct(flowRows, (flow) => graph.flowServer[flow])],
      flows: flowRows,
      span,
      selector: [{ kind: 'ether', sourceMac: macText(traffic, mac), protocol: 'goose' }],
      title: `Spoofed GOOSE messages for ${blocks} from ${macText(traffic, mac)}`,
      summary: isSecondCard
        ? `${scene.title(source)} sent ${messages} for ${blocks}, which another device was already publishing.`
        : `The state number of ${blocks} went backwards in ${messages}. Someone is injecting or replaying messages under the publisher's MAC, so the device that owns it may be innocent.`,
      evidence: [
        `The first is frame ${statements.firstFrame[rows[0]]}. A control block has one publisher, whose state number only rises.`,
      ],
      impact: [
        'Subscribers act on the message with the highest state number. They may have tripped a breaker, and may now ignore the real publisher.',
      ],
      events: [{ time: span.start, text: `First suspect message (frame ${statements.firstFrame[rows[0]]}).` }],
      techniques: ['T0856', 'T0855'],
    };
  }
}
