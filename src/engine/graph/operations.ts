import type { DeviceGraph } from './device-graph.ts';

/**
 * The hosts at the asking and the answering end of a row of `traffic.operations`. Either end of a flow may ask: BACnet
 * peers share one pair of ports, and an outstation may dial its master.
 */
export function endsOfOperation(graph: DeviceGraph, row: number): [asker: number, receiver: number] {
  const { hosts, cards, traffic } = graph;
  const mac = traffic.operations.mac[row];
  const client = graph.flowClient[traffic.operations.flow[row]];
  const server = graph.flowServer[traffic.operations.flow[row]];
  const isFromServer = mac !== 0 && mac === hosts.mac[server] && mac !== hosts.mac[client] && !cards.isRouter[mac];
  return isFromServer ? [server, client] : [client, server];
}
