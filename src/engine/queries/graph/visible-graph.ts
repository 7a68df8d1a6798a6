import type { Finding } from '../../../shared/analysis.ts';
import { safeText } from '../../../shared/format.ts';
import type { GraphNode, GraphRequest, GraphView } from '../../../shared/graph-view.ts';
import type { AnalysisResult } from '../../results/tables.ts';
import { hostRowAt } from '../host-table.ts';
import { hostCount, perResult, Recent } from '../lookup.ts';
import type { Mask } from '../mask.ts';
import { scopeOf, type Scope } from '../scope.ts';
import { chooseNodes } from './choose.ts';
import { trafficEdges, withAttacks } from './edges.ts';
import { groupLabel, type Group } from './groups.ts';

const REMEMBERED = 4;
const recentGraphs = perResult(() => new Recent<GraphView>(REMEMBERED));

/** The graph to draw: small enough to read, with every flagged host and every party to a finding on its own. */
export const visibleGraph = (result: AnalysisResult, request: GraphRequest): GraphView =>
  recentGraphs(result).get(JSON.stringify(request), () => buildGraph(result, request));

function buildGraph(result: AnalysisResult, request: GraphRequest): GraphView {
  const scope = scopeOf(result, request.criteria);
  const { parts, flows, full } = chooseNodes(scope, request);
  const nodeOf = new Int32Array(hostCount(result)).fill(-1);
  parts.forEach(({ members }, node) => members.forEach((row) => (nodeOf[row] = node)));
  const nodes = parts.map((part) => (part.members.length === 1 ? hostNode : groupNode)(scope, part));

  const { edges, omitted } = trafficEdges(result, { nodes, nodeOf }, flows);
  const findings = drawnFindings(scope, request, flows);
  return {
    nodes,
    edges: withAttacks(result, { nodes, nodeOf }, edges, findings),
    hosts: nodes.reduce((sum, node) => sum + node.count, 0),
    omittedEdges: omitted,
    full,
  };
}

/** Under a filter on traffic, only findings that have some of it. */
function drawnFindings(scope: Scope, { criteria }: GraphRequest, flows: Mask): Finding[] {
  const chosen = scope.findings.filter(({ id }) => criteria.findings?.includes(id) ?? true);
  if (!(criteria.filter || criteria.protocol) || !flows.includes(0)) return chosen;
  const present = new Set<Finding>();
  for (let flow = 0; flow < flows.length; flow++) {
    if (flows[flow]) for (const finding of scope.findingsOf(flow)) present.add(finding);
  }
  return chosen.filter((finding) => present.has(finding));
}

function hostNode(scope: Scope, { members: [row], parent }: Group): GraphNode {
  const host = hostRowAt(scope, row);
  const { id, subnet, community } = host;
  const [label, bytes] = [safeText(host.name ?? host.label), host.bytesSent + host.bytesReceived];
  return { id, label, host, count: 1, bytes, score: host.judged ? host.score : 0, subnet, community, parent };
}

function groupNode({ result: { analysis, tables } }: Scope, group: Group): GraphNode {
  const { hosts } = tables;
  const { id, members, parent } = group;
  const shared = <Value>(valueOf: (row: number) => Value): Value | null =>
    members.every((row) => valueOf(row) === valueOf(members[0])) ? valueOf(members[0]) : null;
  return {
    id,
    label: safeText(groupLabel(group)),
    host: null,
    count: members.length,
    bytes: members.reduce((sum, row) => sum + hosts.bytesSent[row] + hosts.bytesReceived[row], 0),
    score: members.reduce((highest, row) => Math.max(highest, hosts.judged[row] * hosts.score[row]), 0),
    subnet: shared((row) => analysis.hosts[hosts.detail[row]]?.subnet ?? null),
    community: shared((row) => hosts.community[row]),
    parent,
  };
}
