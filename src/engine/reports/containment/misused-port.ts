import type { Host } from '../../../shared/analysis.ts';
import { IpProtocol } from '../../decode/packet.ts';
import type { TrafficIndex } from '../traffic-index.ts';

/** The UDP port from which most of the reflectors' packets came, if there is one. Fragments show none. */
export function misusedPort(reflectors: Host[], index: TrafficIndex): number | null {
  const { flows, links } = index.result.tables;
  const packetsByPort = new Map<number, number>();
  let total = 0;
  for (const { id } of reflectors) {
    for (const flow of index.flowsOf(id)) {
      const isClient = links.source[flows.link[flow]] === index.rowOf(id);
      const port = (isClient ? flows.clientPort : flows.serverPort)[flow];
      if (!port || flows.protocol[flow] !== IpProtocol.Udp) continue;
      const packets = (isClient ? flows.packetsOut : flows.packetsIn)[flow];
      packetsByPort.set(port, (packetsByPort.get(port) ?? 0) + packets);
      total += packets;
    }
  }
  return [...packetsByPort].find(([, packets]) => packets > total / 2)?.[0] ?? null;
}
