import { captured, Layer } from '../layer.ts';
import { afterEtherType } from '../link/ethernet.ts';
import type { Packet } from '../packet.ts';
import { VXLAN_GPE_PORT } from '../transport/udp.ts';
import { enterTunnel } from './enter-tunnel.ts';

const VxlanFlag = { HasNetworkId: 0x08, HasNextProtocol: 0x04 } as const;
const GPE_LAYERS = [Layer.Done, Layer.Ipv4, Layer.Ipv6, Layer.Ethernet, Layer.Done, Layer.Mpls];

/** RFC 7348, and its generic protocol extension. */
export function decodeVxlan(packet: Packet): number {
  const { bytes, payloadStart: at } = packet;
  if (captured(packet) < 8 || !(bytes[at] & VxlanFlag.HasNetworkId)) return Layer.Done;
  const isExtended = packet.destinationPort === VXLAN_GPE_PORT && bytes[at] & VxlanFlag.HasNextProtocol;
  const inner = isExtended ? (GPE_LAYERS[bytes[at + 3]] ?? Layer.Done) : Layer.Ethernet;
  return inner && enterTunnel(packet, 'VXLAN', 8) ? inner : Layer.Done;
}

/** RFC 8926. */
export function decodeGeneve(packet: Packet): number {
  const { view, bytes, payloadStart: at } = packet;
  if (captured(packet) < 8 || bytes[at] >> 6 !== 0) return Layer.Done;
  return enterTunnel(packet, 'Geneve', 8 + bytes[at] * 4) ? afterEtherType(packet, view.getUint16(at + 2)) : Layer.Done;
}
