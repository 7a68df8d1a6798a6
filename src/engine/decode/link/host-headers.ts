// Headers that the capturing host puts before a packet, most of them in its own byte order.
import { captured, consume, incomplete, Layer, limitTo, malformed, skipHeader, unsupported } from '../layer.ts';
import { firstLayer, LINK_PREFIXES, UNKNOWN_LINK_TYPE, undecodedLinkReason } from '../link-types.ts';
import type { Packet } from '../packet.ts';
import { afterEtherType } from './ethernet.ts';

const IPV4_FAMILY = 2;
/** Linux, Windows, NetBSD and OpenBSD, FreeBSD, macOS. */
const IPV6_FAMILIES = [10, 23, 24, 28, 30];
const NFLOG_PAYLOAD = 9;

function afterFamily(packet: Packet, family: number): number {
  if (family === IPV4_FAMILY) return Layer.Ipv4;
  return IPV6_FAMILIES.includes(family) ? Layer.Ipv6 : unsupported(packet, 'unknown address family');
}

export function decodeLoopback(packet: Packet): number {
  if (captured(packet) < 4) return incomplete(packet, 4, 'incomplete loopback header');
  const { view, payloadStart: at } = packet;
  const family = view.getUint16(at) === 0 ? view.getUint16(at + 2) : view.getUint16(at, true);
  consume(packet, 4);
  return family > 1500 ? afterEtherType(packet, family) : afterFamily(packet, family);
}

export function decodeRawIp(packet: Packet): number {
  if (captured(packet) < 1) return incomplete(packet, 1, 'incomplete IP header');
  return packet.bytes[packet.payloadStart] >> 4 === 6 ? Layer.Ipv6 : Layer.Ipv4;
}

export function decodeLinkPrefix(packet: Packet): number {
  const prefix = LINK_PREFIXES.get(packet.linkType);
  // Inside a wrapper, the frame's link type is the wrapper's.
  if (!prefix) return unsupported(packet, UNKNOWN_LINK_TYPE);
  return skipHeader(packet, prefix[1], 'incomplete capture header', prefix[2]);
}

export function decodePflog(packet: Packet): number {
  if (captured(packet) < 4) return incomplete(packet, 4, 'incomplete pflog header');
  const { bytes, payloadStart: at } = packet;
  const size = (bytes[at] + 3) & ~3;
  if (captured(packet) < size) return incomplete(packet, size, 'incomplete pflog header');
  consume(packet, size);
  return afterFamily(packet, bytes[at + 1]);
}

export function decodeNflog(packet: Packet): number {
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete NFLOG header');
  const { view, bytes } = packet;
  const family = bytes[packet.payloadStart];
  // Attribute types are below 256, so the first one shows the byte order.
  const littleEndian = bytes[packet.payloadStart + 6] !== 0 && bytes[packet.payloadStart + 6] !== 0x80;
  consume(packet, 4);
  while (captured(packet) >= 4) {
    const size = view.getUint16(packet.payloadStart, littleEndian);
    if (size < 4) return malformed(packet, 'bad NFLOG attribute');
    if ((view.getUint16(packet.payloadStart + 2, littleEndian) & 0x3fff) === NFLOG_PAYLOAD) {
      consume(packet, 4);
      limitTo(packet, size - 4);
      return family === 3 ? Layer.Arp : family === 7 ? Layer.RawIp : afterFamily(packet, family);
    }
    consume(packet, Math.min((size + 3) & ~3, captured(packet)));
  }
  return incomplete(packet, 4, 'NFLOG record without a packet');
}

export function decodePktap(packet: Packet): number {
  return decodeWrapper(packet, 12, 0, 8);
}

export function decodePpi(packet: Packet): number {
  return decodeWrapper(packet, 8, 2, 4);
}

/** A little-endian header that gives its own length and the link type of what follows. */
function decodeWrapper(packet: Packet, least: number, sizeAt: number, linkTypeAt: number): number {
  if (captured(packet) < least) return incomplete(packet, least, 'incomplete capture header');
  const { view, payloadStart: at } = packet;
  const size = view.getUint16(at + sizeAt, true);
  if (size < least) return malformed(packet, 'bad capture header length');
  if (captured(packet) < size) return incomplete(packet, size, 'incomplete capture header');
  const linkType = view.getUint16(at + linkTypeAt, true);
  consume(packet, size);
  return firstLayer(linkType) || unsupported(packet, undecodedLinkReason(linkType));
}
