// The four features of the paper's Algorithm 1. They count all that a host sends, replies included.
import { IpProtocol } from '../../decode/packet.ts';
import { KeyIndex } from '../../traffic/key-index.ts';
import { ARP, CLIENT, SERVER } from '../../traffic/traffic.ts';
import type { DeviceGraph } from '../device-graph.ts';
import type { FeatureSet, HostViews } from './feature-set.ts';
import { ViewsBuilder } from './views-builder.ts';

export const paper: FeatureSet = {
  features: [
    { name: 'packets', label: 'Packets sent', unit: 'packets', judged: true },
    { name: 'packetSize', label: 'Mean packet size', unit: 'bytes', judged: true },
    { name: 'destinations', label: 'Addresses sent to', unit: 'addresses', judged: true },
    { name: 'tcpShare', label: 'TCP', unit: 'share of packets', judged: true },
  ],
  // The paper's edges have no features, and a tensor cannot be empty.
  edgeFeatures: [{ name: 'none', label: 'None', unit: '', judged: false }],
  errors: 'both',
  scaling: 'range',
  extract: (graph) => paperViews(graph, graph.hosts.count, [graph.flowClient, graph.flowServer]),
  toUnits: (value) => value,
};

/** `ends` gives each flow's client and server as one of `count` parties, or -1 to leave the flow out. */
export function paperViews(
  { traffic: { flows }, start, end }: DeviceGraph,
  count: number,
  ends: Int32Array[],
): HostViews {
  const [packets, bytes, destinations, tcp] = Array.from({ length: 4 }, () => new Float64Array(count));
  const pairs = new KeyIndex();
  for (let flow = 0; flow < flows.count; flow++) {
    if (ends[CLIENT][flow] < 0 || flows.protocol[flow] >= ARP) continue;
    for (const side of [CLIENT, SERVER]) {
      const host = ends[side][flow];
      const half = 2 * flow + side;
      if (flows.packets[half] === 0) continue;
      packets[host] += flows.packets[half];
      bytes[host] += flows.bytes[half];
      if (flows.protocol[flow] === IpProtocol.Tcp) tcp[host] += flows.packets[half];
      if (pairs.add(host, flows.address[half ^ 1], 0, 0)) destinations[host]++;
    }
  }
  const builder = new ViewsBuilder(count, 4, 1);
  for (let host = 0; host < count; host++) {
    const sent = Math.max(1, packets[host]);
    builder.addNode(
      host,
      Float32Array.of(packets[host], bytes[host] / sent, destinations[host], tcp[host] / sent),
      start,
      end,
      true,
    );
  }
  const joined = new KeyIndex();
  for (let flow = 0; flow < flows.count; flow++) {
    const [client, server] = [ends[CLIENT][flow], ends[SERVER][flow]];
    if (client === server || !joined.add(Math.min(client, server), Math.max(client, server), 0, 0)) continue;
    builder.addEdge(client, server);
    builder.addEdge(server, client);
  }
  return builder.finish();
}
