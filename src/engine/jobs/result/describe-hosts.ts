import type { Host } from '../../../shared/analysis.ts';
import { MAX_SENSITIVITY } from '../../../shared/settings.ts';
import type { Scene } from '../../findings/detector.ts';
import { rowsWhere } from '../../graph/groups.ts';
import { hostId, HostKind } from '../../graph/hosts.ts';
import { siteOfAddress, sitesOfHost } from '../../graph/sites.ts';
import type { HostScores } from '../../model/score-hosts.ts';
import { HOST_KINDS, type AnalysisTables } from '../../results/tables.ts';

const TOP_TALKERS = 25;
/** In a large capture, only this many of the highest scores are explained, beside the accused. */
const EXPLAINED_LIMIT = 300;
/** A MAC flood makes two devices a frame. Past this many, one with so few packets is known by its address alone. */
const DESCRIBED_LIMIT = 30_000;
const FEW_PACKETS = 4;

/** Detailed records of the hosts that matter most, which `tables.hosts.detail` is made to point at. */
export function describeHosts(scene: Scene, scores: HostScores, tables: AnalysisTables): Host[] {
  const { graph, directory, detections, conversations } = scene;
  const columns = tables.hosts;
  const { threshold } = scores.info;
  const hostsWhere = (test: (host: number) => unknown): number[] => rowsWhere(graph.hosts.count, test);
  const accused = detections.flatMap(({ sources }) => sources);
  const judged = hostsWhere((host) => scores.judged[host]).sort((a, b) => scores.score[b] - scores.score[a]);
  const explanations = new Map(
    [...new Set([...accused, ...judged.slice(0, EXPLAINED_LIMIT)])].map((host) => [host, scores.explain(host)]),
  );

  const volumes = columns.bytesSent.map((bytes, host) => bytes + columns.bytesReceived[host]);
  const talkerVolume = volumes.toSorted().at(-TOP_TALKERS) ?? 0;
  const local = hostsWhere((host) => graph.hosts.kind[host] !== HostKind.Remote || graph.hosts.mac[host] !== 0);
  const isSubstantial = (host: number): boolean =>
    columns.packetsSent[host] + columns.packetsReceived[host] > FEW_PACKETS || graph.hosts.gatherings.has(host);
  const rows = new Set([
    ...(local.length <= DESCRIBED_LIMIT
      ? local
      : local.filter((host, at) => at < DESCRIBED_LIMIT || isSubstantial(host))),
    // An id that names a site cannot be told from the address alone.
    ...(graph.traffic.sites ? hostsWhere((host) => siteOfAddress(graph.traffic, graph.hosts.address[host]) > 0) : []),
    // The sensitivity can be raised later, and must then find these.
    ...judged.filter((host) => scores.score[host] > threshold / MAX_SENSITIVITY),
    ...hostsWhere((host) => volumes[host] >= talkerVolume).slice(0, 2 * TOP_TALKERS),
    ...accused,
    ...detections.flatMap(({ targets }) => targets),
    ...conversations.flatMap(({ client, server }) => [client, server]),
    ...explanations.keys(),
  ]);

  return [...rows].map((host, detail) => {
    columns.detail[host] = detail;
    return {
      id: hostId(graph, host),
      kind: HOST_KINDS[graph.hosts.kind[host]],
      ...directory.identity(host),
      sites: sitesOfHost(graph, host),
      sent: { packets: columns.packetsSent[host], bytes: columns.bytesSent[host] },
      received: { packets: columns.packetsReceived[host], bytes: columns.bytesReceived[host] },
      firstSeen: columns.firstSeen[host],
      lastSeen: columns.lastSeen[host],
      score: scores.score[host],
      flagged: scores.score[host] > threshold,
      judged: scores.judged[host] === 1,
      community: scores.community[host],
      explanation: explanations.get(host) ?? null,
    };
  });
}
