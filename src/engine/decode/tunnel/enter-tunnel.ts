// A tunnel's decoder returns `Layer.Done` and changes nothing if the payload is not its protocol after all.
import { captured, consume, Layer } from '../layer.ts';
import { CARRIER_SOURCE, SOURCE, TUNNEL_SOURCE, type Packet } from '../packet.ts';

/** Keeps the outer hosts as context and steps over the tunnel's header; false if nothing follows that header. */
export function enterTunnel(packet: Packet, name: string, headerBytes: number): boolean {
  if (captured(packet) <= headerBytes) return false;
  const { addresses } = packet;
  if (packet.tunnelDepth++ === 0) {
    packet.tunnel = name;
    for (let word = 0; word < 8; word++) addresses[TUNNEL_SOURCE + word] = addresses[SOURCE + word];
  }
  for (let word = 0; word < 4; word++) addresses[CARRIER_SOURCE + word] = addresses[SOURCE + word];
  packet.clearHosts();
  packet.vlan = 0;
  consume(packet, headerBytes);
  return true;
}

/** The same where the inner layer is known beforehand, which it then returns. */
export const enterLayer = (packet: Packet, name: string, headerBytes: number, inner: number): number =>
  enterTunnel(packet, name, headerBytes) ? inner : Layer.Done;
