import type { DeviceGraph } from '../graph/device-graph.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { sizeOf } from '../graph/groups.ts';
import type { Inference } from './infer.ts';

const NONE = -1;

/**
 * By host, a community's number, the largest community first. A judged host takes the one to which it belongs most
 * beside the capture's other hosts, since what all of them share says nothing of their groups.
 * Any other joins the judged host that it has most flows with, so that a client and its servers share a colour.
 */
export function communitiesOf(graph: DeviceGraph, views: HostViews, { membership }: Inference): Int32Array {
  const community = new Int32Array(graph.hosts.count);
  if (!membership) return community;
  const count = membership.length / views.batch.nodes;
  const usual = new Float64Array(count);
  for (const node of views.wholeNode) {
    if (node < 0 || !views.judged[node]) continue;
    for (let each = 0; each < count; each++) usual[each] += membership[node * count + each];
  }
  const affinity = (node: number, each: number): number => membership[node * count + each] / usual[each];
  const own = views.wholeNode.map((node) => {
    if (node < 0 || !views.judged[node]) return NONE;
    let best = 0;
    for (let other = 1; other < count; other++) if (affinity(node, other) > affinity(node, best)) best = other;
    return best;
  });

  // Hosts with no judged partner make up one more community.
  for (let host = 0; host < own.length; host++) community[host] = own[host] === NONE ? count : own[host];
  const mostFlows = new Int32Array(graph.hosts.count);
  const offer = (host: number, partner: number, flows: number): void => {
    if (own[host] !== NONE || own[partner] === NONE || flows <= mostFlows[host]) return;
    mostFlows[host] = flows;
    community[host] = own[partner];
  };
  const { client, server } = graph.links;
  for (let link = 0; link < graph.links.count; link++) {
    offer(client[link], server[link], sizeOf(graph.flowsOfLink, link));
    offer(server[link], client[link], sizeOf(graph.flowsOfLink, link));
  }

  const sizes = new Int32Array(count + 1);
  for (const each of community) sizes[each]++;
  const bySize = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const rank = Int32Array.from(sizes.keys(), (each) => bySize.indexOf(each));
  return community.map((each) => rank[each]);
}
