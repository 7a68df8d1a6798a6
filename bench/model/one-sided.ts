// Many mirror ports and taps see one direction only, and then every honest request looks ignored.
import { DESTINATION, hasPorts, SOURCE, type Packet } from '../../src/engine/decode/packet.ts';
import { readPackets } from '../../src/engine/decode/read-packets.ts';
import { buildDeviceGraph, type DeviceGraph } from '../../src/engine/graph/device-graph.ts';
import { TrafficRecorder } from '../../src/engine/traffic/traffic-recorder.ts';

const ADDRESS_WORDS = DESTINATION - SOURCE;

const endOf = ({ addresses }: Packet, at: number, port: number): string =>
  `${addresses.subarray(at, at + ADDRESS_WORDS).join()}:${port}`;

/** The capture with each TCP and UDP conversation in the direction of its first packet alone. */
export async function readOneSided(path: string): Promise<DeviceGraph> {
  const recorder = new TrafficRecorder();
  const kept = new Set<string>();
  await readPackets([path], (packet) => {
    if (hasPorts(packet)) {
      const from = endOf(packet, SOURCE, packet.sourcePort);
      const to = endOf(packet, DESTINATION, packet.destinationPort);
      if (from !== to && kept.has(`${to} ${from}`)) return;
      kept.add(`${from} ${to}`);
    }
    recorder.add(packet);
  });
  return buildDeviceGraph(recorder.traffic, {});
}
