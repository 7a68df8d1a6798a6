import { captured, Layer } from '../layer.ts';
import { afterEtherType } from '../link/ethernet.ts';
import { NEXT_PROTOCOLS } from '../link/frame-tags.ts';
import type { Packet } from '../packet.ts';
import { VXLAN_GPE_PORT } from '../transport/udp.ts';
import { enterLayer, enterTunnel } from './enter-tunnel.ts';

const VxlanFlag = { HasNetworkId: 0x08, HasNextProtocol: 0x04 } as const;
const CapwapFlag = { NativeFrame: 0x100, Fragment: 0x80, KeepAlive: 0x08 } as const;

/** RFC 7348, and its generic protocol extension. */
export function decodeVxlan(packet: Packet): number {
  const { bytes, payloadStart: at } = packet;
  if (captured(packet) < 8 || !(bytes[at] & VxlanFlag.HasNetworkId)) return Layer.Done;
  const isExtended = packet.destinationPort === VXLAN_GPE_PORT && bytes[at] & VxlanFlag.HasNextProtocol;
  const inner = isExtended ? (NEXT_PROTOCOLS[bytes[at + 3]] ?? Layer.Done) : Layer.Ethernet;
  return inner && enterLayer(packet, 'VXLAN', 8, inner);
}

/** RFC 8926. */
export function decodeGeneve(packet: Packet): number {
  const { view, bytes, payloadStart: at } = packet;
  if (captured(packet) < 8 || bytes[at] >> 6 !== 0) return Layer.Done;
  return enterTunnel(packet, 'Geneve', 8 + bytes[at] * 4) ? afterEtherType(packet, view.getUint16(at + 2)) : Layer.Done;
}

/** The data plane of RFC 9300. */
export const decodeLisp = (packet: Packet): number => enterLayer(packet, 'LISP', 8, Layer.RawIp);

/** The data channel between an access point and its controller (RFC 5415), unless DTLS protects it. */
export function decodeCapwap(packet: Packet): number {
  const { view, bytes, payloadStart: at } = packet;
  if (captured(packet) < 8 || bytes[at] !== 0) return Layer.Done;
  const size = (bytes[at + 1] >> 3) * 4;
  const flags = view.getUint16(at + 2);
  const isLaterFragment = flags & CapwapFlag.Fragment && view.getUint16(at + 6) >> 3;
  if (size < 8 || flags & CapwapFlag.KeepAlive || isLaterFragment) return Layer.Done;
  return enterLayer(packet, 'CAPWAP', size, flags & CapwapFlag.NativeFrame ? Layer.Wifi : Layer.Ethernet);
}
