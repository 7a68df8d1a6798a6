import type { DeviceGraph } from '../graph/device-graph.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import type { Inference } from './infer.ts';

/** By host, a community's number. */
export function communitiesOf(graph: DeviceGraph, views: HostViews, { membership }: Inference): Int32Array {
  const community = new Int32Array(graph.hosts.count);
  if (!membership) return community;
  const count = membership.length / views.batch.nodes;
  views.wholeNode.forEach((node, host) => {
    if (node < 0) return;
    const row = membership.subarray(node * count, (node + 1) * count);
    community[host] = row.indexOf(Math.max(...row));
  });
  const { client, server } = graph.links;
  for (let link = graph.links.count - 1; link >= 0; link--)
    if (views.wholeNode[server[link]] < 0) community[server[link]] = community[client[link]];
  return community;
}
