import { copyAddress } from '../address.ts';
import { captured, consume, incomplete, Layer } from '../layer.ts';
import { AFTER_IPV6, Extension } from '../network/ip-protocols.ts';
import { FRAGMENT_OFFSET } from '../network/ipv4.ts';
import { extensionSize, IPV6_HEADER_BYTES } from '../network/ipv6.ts';
import { DESTINATION, IpProtocol, SOURCE, type Packet } from '../packet.ts';

/** Unreachable, source quench, redirect, time exceeded, parameter problem. */
const ICMP_ERRORS = [3, 4, 5, 11, 12];
const LAST_ICMPV6_ERROR = 4;

/** ICMP and ICMPv6. */
export function decodeIcmp(packet: Packet): number {
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete ICMP header');
  const { bytes, payloadStart: at } = packet;
  const type = bytes[at];
  packet.hasTransport = true;
  packet.transportStart = at;
  packet.icmpType = type;
  packet.icmpCode = bytes[at + 1];
  consume(packet, 8);
  if (packet.protocol === IpProtocol.Icmp) {
    if (ICMP_ERRORS.includes(type)) readQuotedIpv4(packet);
  } else if (type <= LAST_ICMPV6_ERROR) {
    readQuotedIpv6(packet);
  }
  return Layer.Done;
}

function readQuotedIpv4(packet: Packet): void {
  const { view, bytes, payloadStart: at } = packet;
  if (captured(packet) < 20 || bytes[at] >> 4 !== 4) return;
  copyAddress(view, at + 12, 4, packet.quotedAddresses, SOURCE);
  copyAddress(view, at + 16, 4, packet.quotedAddresses, DESTINATION);
  const isLaterFragment = view.getUint16(at + 6) & FRAGMENT_OFFSET;
  readQuotedPorts(packet, bytes[at + 9], isLaterFragment ? packet.payloadEnd : at + (bytes[at] & 0xf) * 4);
}

function readQuotedIpv6(packet: Packet): void {
  const { view, bytes, payloadStart, payloadEnd } = packet;
  if (captured(packet) < IPV6_HEADER_BYTES || bytes[payloadStart] >> 4 !== 6) return;
  copyAddress(view, payloadStart + 8, 16, packet.quotedAddresses, SOURCE);
  copyAddress(view, payloadStart + 24, 16, packet.quotedAddresses, DESTINATION);
  let protocol = bytes[payloadStart + 6];
  let at = payloadStart + IPV6_HEADER_BYTES;
  while (AFTER_IPV6[protocol] === Layer.Ipv6Extension && at + 8 <= payloadEnd) {
    const isLaterFragment = protocol === Extension.Fragment && view.getUint16(at + 2) >> 3;
    const size = extensionSize(bytes, at, protocol);
    protocol = bytes[at];
    at = isLaterFragment ? payloadEnd : at + size;
  }
  readQuotedPorts(packet, protocol, at);
}

function readQuotedPorts(packet: Packet, protocol: number, at: number): void {
  const hasPorts = (protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp) && at + 4 <= packet.payloadEnd;
  packet.quotedProtocol = protocol;
  packet.quotedSourcePort = hasPorts ? packet.view.getUint16(at) : 0;
  packet.quotedDestinationPort = hasPorts ? packet.view.getUint16(at + 2) : 0;
}
