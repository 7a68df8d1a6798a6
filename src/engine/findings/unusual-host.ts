import { formatNumber } from '../../shared/format.ts';
import { MAX_SENSITIVITY } from '../../shared/settings.ts';
import { listOf, rowsWhere } from '../graph/groups.ts';
import type { HostScores } from '../model/score-hosts.ts';
import { ARP, Trait } from '../traffic/traffic.ts';
import { flowsDuring } from './activity.ts';
import type { Detection, Scene } from './detector.ts';
import { groupBy, sum } from './flows.ts';

/** The rest stay flagged in the list of hosts. */
const FINDING_LIMIT = 25;

/** Hosts that the model flags, at any sensitivity, and no detector explains. A score alone is a lead, never an alert. */
export function* unusualHosts(scene: Scene, { score, explain, info: { threshold } }: HostScores): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const accused = new Set(scene.detections.flatMap(({ sources }) => sources));
  const unexplained = rowsWhere(
    score.length,
    (host) => score[host] > threshold / MAX_SENSITIVITY && !accused.has(host) && !scene.isGroup(host),
  ).sort((a, b) => score[b] - score[a]);
  for (const host of unexplained.slice(0, FINDING_LIMIT)) {
    const explanation = explain(host);
    const own = listOf(graph.flowsOfClient, host).filter(
      (flow) => flows.protocol[flow] <= ARP && !(flows.traits[flow] & Trait.Reaction) && flows.packets[2 * flow] > 0,
    );
    const atPeak = explanation ? flowsDuring(graph, own, [explanation.peak]) : [];
    // A finding against another host has those flows, so that one used this host's address.
    if (!explanation || atPeak.length === 0 || atPeak.some((flow) => scene.isExplained[flow])) continue;
    const packetsOf = (rows: number[]): number => sum(rows, (flow) => flows.packets[2 * flow]);
    const [rows] = [...groupBy(atPeak, (flow) => flows.protocol[flow]).values()].sort(
      (a, b) => packetsOf(b) - packetsOf(a),
    );
    const peers = [...groupBy(rows, (flow) => graph.flowServer[flow])].sort(
      ([, a], [, b]) => packetsOf(b) - packetsOf(a),
    );
    const reasons = explanation.features.filter(({ share }, rank) => rank === 0 || share >= 0.1).slice(0, 4);
    yield {
      kind: 'unusual-host',
      severity: 'low',
      confidence: 'low',
      sources: [host],
      targets: peers
        .slice(0, 3)
        .map(([peer]) => peer)
        .filter((peer) => peer !== host),
      flows: rows,
      selector: scene.select(rows, { bothWays: true }),
      title: `Unusual traffic from ${scene.title(host)}${reasons.length > 0 ? `: ${reasons[0].label.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}` : ''}`,
      summary: `The model scores ${scene.title(host)} at ${formatNumber(score[host])}, ${score[host] > threshold ? `over its threshold of ${formatNumber(threshold)}` : `which is shown because the sensitivity was raised; its usual threshold is ${formatNumber(threshold)}`}. The traffic matches no known kind of attack, so this is a lead and not an accusation.`,
      evidence: reasons.map(
        ({ label, unit, observed, expected }) =>
          `${label}: ${formatNumber(observed)}${unit && ` ${unit}`}, where the model expected ${formatNumber(expected)}.`,
      ),
      impact: ['None is shown.'],
      techniques: [],
    };
  }
}
