// A bot without a fixed server has to look for one: among peers, or among generated domain names.
import { formatDuration, formatPercent, plural } from '../../../shared/format.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy } from '../flows.ts';
import { PRIVATE_DOMAIN } from '../lookups.ts';
import { addressesReached, isFileSharer } from '../scan/sweep.ts';

export function* peerSearches(scene: Scene): Iterable<Detection> {
  const { graph, directory } = scene;
  const { flows } = graph.traffic;
  const least = scene.thresholds.botnet.peers;
  const serverOf = (flow: number): number => flows.address[2 * flow + SERVER];
  const outward = scene.flowsWhere(
    (flow) =>
      flows.application[flow] === 0 &&
      flows.port[2 * flow + SERVER] >= 1024 &&
      !(flows.traits[flow] & Trait.ServerFirst) &&
      !graph.networks.isLocal[serverOf(flow)],
    IpProtocol.Udp,
  );
  for (const [source, own] of scene.groupsOfAtLeast(least, outward, (flow) => graph.flowClient[flow])) {
    if (!scene.isDevice(source) || isFileSharer(scene, scene.flowsIn(graph.flowsOfClient, source))) continue;
    const rows = own.filter((flow) => directory.nameRowOf(serverOf(flow)) < 0 && flows.packets[2 * flow] <= 10);
    const peers = addressesReached(graph, rows);
    const answered = rows.filter((flow) => graph.flowState[flow] === FlowState.Established);
    if (peers < least || answered.length > 0.25 * rows.length) continue;
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'peer-search',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets: distinct([...answered, ...rows], (flow) => graph.flowServer[flow]),
      flows: rows,
      selector: scene.select(rows),
      title: `${scene.title(source)} searches ${plural(peers, 'internet address', 'internet addresses')} for peers`,
      summary: `${scene.title(source)} sent a few datagrams to each of ${plural(peers, 'outside address', 'outside addresses')} in ${formatDuration(end - start)}. Bots of a peer-to-peer botnet find each other in this way.`,
      evidence: [
        `${formatPercent(answered.length / rows.length)} of the datagrams were answered.`,
        'The addresses were not looked up by name, and the protocol is no known file-sharing one.',
      ],
      impact: [
        answered.length > 0
          ? `It reached ${scene.list(
              distinct(answered, (flow) => graph.flowServer[flow]),
              5,
            )}.`
          : 'No peer is seen to answer.',
      ],
      techniques: ['T1071', 'T1571'],
    };
  }
}

export function* generatedDomains(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { domains, texts, flows } = graph.traffic;
  const least = scene.thresholds.botnet.failedDomains;
  const clientOf = (row: number): number => graph.flowClient[domains.firstFlow[row]];
  const isDead = (row: number): boolean => domains.answers[row] > 0 && domains.failures[row] === domains.answers[row];
  // Browsers test for hijacking resolvers with random names that have no dot.
  const isRegistrable = (row: number): boolean =>
    /\.[^.]+$/.test(texts[domains.domain[row]]) && !PRIVATE_DOMAIN.test(texts[domains.domain[row]]);
  const asked = new Uint32Array(graph.hosts.count);
  const dead: number[] = [];
  for (let row = 0; row < domains.count; row++) {
    if (clientOf(row) < 0) continue;
    asked[clientOf(row)]++;
    if (isDead(row) && isRegistrable(row)) dead.push(row);
  }
  const resolvers = new Set(dead.map((row) => graph.flowServer[domains.firstFlow[row]]));
  for (const [source, rows] of groupBy(dead, clientOf)) {
    const failed = distinct(rows, (row) => domains.domain[row]).length;
    if (failed < least || resolvers.has(source)) continue;
    const share = rows.length / asked[source];
    if (share < 0.5) continue;
    const flowRows = distinct(rows, (row) => domains.firstFlow[row]).filter((flow) => flows.packets[2 * flow] > 0);
    if (flowRows.length === 0) continue;
    yield {
      kind: 'peer-search',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets: distinct(flowRows, (flow) => graph.flowServer[flow]),
      flows: flowRows,
      selector: scene.select(flowRows, { bothWays: true }),
      title: `${scene.title(source)} looks up ${plural(failed, 'domain')} that do not exist`,
      summary: `${scene.title(source)} asked for ${plural(failed, 'different domain')}, and each look-up failed. Malware generates such names until it finds the one that its operator has registered.`,
      evidence: [`${formatPercent(share)} of the domains that it asked about failed.`],
      impact: [
        'If one such look-up succeeds, the device has found its command server. Check the connections that followed.',
      ],
      techniques: ['T1568.002'],
    };
  }
}
