import type { Finding } from '../../../shared/analysis.ts';
import { capitalise } from '../../../shared/format.ts';
import type { GraphEdge, GraphNode, Span } from '../../../shared/graph-view.ts';
import type { AnalysisResult } from '../../results/tables.ts';
import { detailedHosts, rowsOfHosts } from '../lookup.ts';
import type { Mask } from '../mask.ts';

const MAX_EDGES = 4000;
/** A finding with more pairs of source and target than this is drawn only where they talked. */
const MAX_PAIRS = 500;
/** How finely an edge's activity is kept, as parts of the capture. */
const SLICES = 120;

/** The drawn nodes, and for each host row the index of its node, or -1. */
export interface Placement {
  nodes: GraphNode[];
  nodeOf: Int32Array;
}

const edgeId = (source: string, target: string): string => JSON.stringify([source, target]);

function newEdge(source: GraphNode, target: GraphNode, kind: GraphEdge['kind']): GraphEdge {
  const ends = { id: edgeId(source.id, target.id), source: source.id, target: target.id };
  return { ...ends, kind, findings: [], type: null, label: '', flows: 0, bytes: 0, spans: [] };
}

export function trafficEdges(
  result: AnalysisResult,
  { nodes, nodeOf }: Placement,
  drawn: Mask,
): { edges: GraphEdge[]; omitted: number } {
  const { flows, links } = result.tables;
  const linkBytes = new Float64Array(links.source.length);
  const linkFlows = new Uint32Array(links.source.length);
  for (let flow = 0; flow < drawn.length; flow++) {
    if (!drawn[flow]) continue;
    linkBytes[flows.link[flow]] += flows.bytesOut[flow] + flows.bytesIn[flow];
    linkFlows[flows.link[flow]]++;
  }

  const pairs = new Map<number, { source: number; target: number; bytes: number; flows: number; links: number[] }>();
  linkFlows.forEach((count, link) => {
    const [source, target] = [nodeOf[links.source[link]], nodeOf[links.target[link]]];
    if (!count || source < 0 || target < 0 || source === target) return;
    const key = source * nodes.length + target;
    let pair = pairs.get(key);
    if (!pair) pairs.set(key, (pair = { source, target, bytes: 0, flows: 0, links: [] }));
    pair.bytes += linkBytes[link];
    pair.flows += count;
    pair.links.push(link);
  });

  // Each node keeps its heaviest edge, so that leaving out light ones strands nobody.
  const connected = new Uint8Array(nodes.length);
  const kept = [...pairs.values()]
    .sort((first, second) => second.bytes - first.bytes)
    .filter(({ source, target }, rank) => {
      const keep = rank < MAX_EDGES || !connected[source] || !connected[target];
      connected[source] = connected[target] = 1;
      return keep;
    });

  const edgeOfLink = new Int32Array(links.source.length).fill(-1);
  kept.forEach((pair, edge) => pair.links.forEach((link) => (edgeOfLink[link] = edge)));
  const spans = activity(result, drawn, edgeOfLink, kept.length);
  const edges = kept.map(({ source, target, bytes, flows: count }, edge) => ({
    ...newEdge(nodes[source], nodes[target], 'traffic'),
    bytes,
    flows: count,
    spans: spans[edge],
  }));
  return { edges, omitted: pairs.size - kept.length };
}

function activity(
  { analysis: { timeline }, tables: { flows } }: AnalysisResult,
  drawn: Mask,
  edgeOfLink: Int32Array,
  edges: number,
): Span[][] {
  const step = (timeline.step * timeline.packets.length) / SLICES || 1;
  const sliceOf = (time: number): number =>
    Math.max(0, Math.min(SLICES - 1, Math.floor((time - timeline.start) / step)));
  // How many flows begin in each slice, less those that ended in the one before.
  const changes = new Int32Array(edges * (SLICES + 1));
  for (let flow = 0; flow < drawn.length; flow++) {
    const edge = edgeOfLink[flows.link[flow]];
    if (!drawn[flow] || edge < 0) continue;
    changes[edge * (SLICES + 1) + sliceOf(flows.start[flow])]++;
    changes[edge * (SLICES + 1) + sliceOf(flows.end[flow]) + 1]--;
  }
  return Array.from({ length: edges }, (_, edge) => {
    const spans: Span[] = [];
    for (let slice = 0, open = 0; slice < SLICES; slice++) {
      const wasOpen = open > 0;
      open += changes[edge * (SLICES + 1) + slice];
      const start = timeline.start + slice * step;
      if (open > 0 && wasOpen) spans.at(-1)!.end = start + step;
      else if (open > 0) spans.push({ start, end: start + step });
    }
    return spans;
  });
}

const ACRONYMS = /\b(syn|tcp|udp|icmp|arp|http|mqtt|os|dns|goose|ndp|dhcp)\b/;
const kindLabel = ({ kind }: Finding): string =>
  capitalise(kind.replaceAll('-', ' ').replace(ACRONYMS, (word) => word.toUpperCase()));

/**
 * Attacks are drawn from findings, in place of the traffic between the same two nodes. They cannot come from flows:
 * the real sender of a forged flood has none to its victim, and ARP poisoning has none at all.
 */
export function withAttacks(
  result: AnalysisResult,
  { nodes, nodeOf }: Placement,
  traffic: GraphEdge[],
  findings: Finding[],
): GraphEdge[] {
  const plain = new Map(traffic.map((edge) => [edge.id, edge]));
  const marked = new Map<string, GraphEdge>();
  const drawnNodes = (ids: string[]): GraphNode[] =>
    rowsOfHosts(result, ids).flatMap((row) => nodes[nodeOf[row]] ?? []);
  const mark = (source: GraphNode, target: GraphNode, kind: GraphEdge['kind'], finding: Finding): void => {
    if (source === target) return;
    const id = edgeId(source.id, target.id);
    let edge = marked.get(id);
    if (!edge) {
      const label = kind === 'forgery' ? 'forges' : kindLabel(finding);
      edge = { ...(plain.get(id) ?? newEdge(source, target, kind)), kind, type: finding.type, label, spans: [] };
      marked.set(id, edge);
    }
    edge.findings.push(finding.id);
    edge.spans.push(
      ...(finding.episodes.length ? finding.episodes : [finding]).map(({ start, end }) => ({ start, end })),
    );
  };

  for (const finding of findings) {
    const [sources, targets] = [drawnNodes(finding.sources), drawnNodes(finding.targets)];
    const everyPair = sources.length * targets.length <= MAX_PAIRS;
    for (const source of sources) {
      const talked = targets.filter((target) => everyPair || plain.has(edgeId(source.id, target.id)));
      for (const target of talked.length ? talked : targets.slice(0, 1)) mark(source, target, 'attack', finding);
      const sender = detailedHosts(result).get(source.id)?.host.members?.sender;
      for (const forger of drawnNodes(sender ? [sender] : [])) mark(forger, source, 'forgery', finding);
    }
  }
  return [...marked.values(), ...traffic.filter(({ id }) => !marked.has(id))];
}
