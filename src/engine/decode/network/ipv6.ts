import { copyAddress } from '../address.ts';
import { captured, consume, incomplete, Layer, limitTo, malformed } from '../layer.ts';
import { DESTINATION, Fragment, Layer3, SOURCE, type Packet } from '../packet.ts';
import { AFTER_IPV4, AFTER_IPV6, Extension } from './ip-protocols.ts';

export const IPV6_HEADER_BYTES = 40;
const NO_NEXT_HEADER = 59;

export function decodeIpv6(packet: Packet): number {
  if (captured(packet) < IPV6_HEADER_BYTES) return incomplete(packet, IPV6_HEADER_BYTES, 'incomplete IPv6 header');
  const { view, bytes, payloadStart: at } = packet;
  if (bytes[at] >> 4 !== 6) return malformed(packet, 'bad IP version');
  packet.layer3 = Layer3.Ipv6;
  packet.networkStart = at;
  packet.ipId = 0;
  packet.protocol = bytes[at + 6];
  packet.ttl = bytes[at + 7];
  copyAddress(view, at + 8, 16, packet.addresses, SOURCE);
  copyAddress(view, at + 24, 16, packet.addresses, DESTINATION);
  consume(packet, IPV6_HEADER_BYTES);
  // Jumbograms and offloaded segments give a length of 0.
  const length = view.getUint16(at + 4);
  if (length !== 0 || packet.protocol === NO_NEXT_HEADER) limitTo(packet, length);
  return AFTER_IPV6[packet.protocol];
}

/** The length of the extension header at `at`, whose first two bytes are there. */
export function extensionSize(bytes: Uint8Array, at: number, type: number): number {
  if (type === Extension.Fragment) return 8;
  return type === Extension.Authentication ? (bytes[at + 1] + 2) * 4 : (bytes[at + 1] + 1) * 8;
}

/** An IPv6 extension header, or an authentication header after either IP version. */
export function decodeExtension(packet: Packet): number {
  const { view, bytes, protocol: type, payloadStart: at } = packet;
  const size = captured(packet) < 2 ? 8 : extensionSize(bytes, at, type);
  if (captured(packet) < size) return incomplete(packet, size, 'incomplete IP extension header');
  packet.protocol = bytes[at];
  consume(packet, size);
  if (type === Extension.Fragment) {
    const offsetAndMore = view.getUint16(at + 2);
    packet.ipId = view.getUint16(at + 6);
    if (offsetAndMore >> 3) {
      packet.fragment = Fragment.Later;
      return Layer.Done;
    }
    if (offsetAndMore & 1) packet.fragment = Fragment.First;
  }
  return (packet.layer3 === Layer3.Ipv6 ? AFTER_IPV6 : AFTER_IPV4)[packet.protocol];
}
