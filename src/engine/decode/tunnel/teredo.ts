// RFC 4380.
import { captured, Layer } from '../layer.ts';
import { IPV6_HEADER_BYTES } from '../network/ipv6.ts';
import { Fragment, type Packet } from '../packet.ts';
import { enterLayer } from './enter-tunnel.ts';

const Indicator = { Origin: 0, Authentication: 1 } as const;
/** Teredo's prefix, the one it had before the RFC, and link-local. */
const PREFIXES = Int32Array.of(0x20010000, 0x3ffe831f, 0xfe800000);
/** RFC 6081 lets trailers follow the IPv6 packet. */
const LONGEST_TRAILER = 32;

/** Peers talk between any two ports, so their packets are known by an IPv6 header that fits, with such an address. */
export function isTeredoData(packet: Packet): boolean {
  const { view, bytes, payloadStart: at } = packet;
  if (captured(packet) < IPV6_HEADER_BYTES || bytes[at] >> 4 !== 6) return false;
  const trailer = packet.payloadLength - IPV6_HEADER_BYTES - view.getUint16(at + 4);
  if (trailer < 0 || trailer > LONGEST_TRAILER) return false;
  return PREFIXES.includes(view.getInt32(at + 8)) || PREFIXES.includes(view.getInt32(at + 24));
}

export function decodeTeredo(packet: Packet): number {
  const { view, bytes, payloadStart, payloadEnd } = packet;
  let at = payloadStart;
  if (at + 4 <= payloadEnd && view.getUint16(at) === Indicator.Authentication) at += 13 + bytes[at + 2] + bytes[at + 3];
  if (at + 2 <= payloadEnd && view.getUint16(at) === Indicator.Origin) at += 8;
  if (at + IPV6_HEADER_BYTES > payloadEnd || bytes[at] >> 4 !== 6) return Layer.Done;
  const length = at - payloadStart + IPV6_HEADER_BYTES + view.getUint16(at + 4);
  const fits = length <= packet.payloadLength || packet.fragment === Fragment.First;
  return fits ? enterLayer(packet, 'Teredo', at - payloadStart, Layer.Ipv6) : Layer.Done;
}
