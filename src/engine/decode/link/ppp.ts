import { captured, consume, incomplete, Layer, skipHeader, unsupported } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { afterEtherType, linkProtocol } from './ethernet.ts';

const ADDRESS_AND_CONTROL = 0xff03;
const CISCO_UNICAST = 0x0f00;
const CISCO_MULTICAST = 0x8f00;
const Protocol = { Ipv4: 0x21, Bridged: 0x31, Multilink: 0x3d, Ipv6: 0x57, Mpls: 0x281, MplsMulticast: 0x283 } as const;
const MULTILINK_BEGINNING = 0x80;
const FIRST_CONTROL_PROTOCOL = 0x8000;
/** CDP, SLARP and OSI. */
const CISCO_LINK_PROTOCOLS = [0x2000, 0x8035, 0xfefe];

export function decodePppoe(packet: Packet): number {
  if (captured(packet) < 6) return incomplete(packet, 6, 'incomplete PPPoE header');
  const isSessionData = packet.bytes[packet.payloadStart + 1] === 0;
  if (!isSessionData) return linkProtocol(packet);
  consume(packet, 6);
  return Layer.Ppp;
}

export function decodePpp(packet: Packet): number {
  if (captured(packet) < 2) return incomplete(packet, 2, 'incomplete PPP header');
  const first = packet.view.getUint16(packet.payloadStart);
  if (first === CISCO_UNICAST || first === CISCO_MULTICAST) return Layer.CiscoHdlc;
  if (first === ADDRESS_AND_CONTROL) consume(packet, 2);
  if (captured(packet) < 2) return incomplete(packet, 2, 'incomplete PPP header');

  // A protocol number ends with an odd byte, which lets a leading zero be left out (RFC 1661).
  const word = packet.view.getUint16(packet.payloadStart);
  const isCompressed = word & 0x100;
  const protocol = isCompressed ? word >> 8 : word;
  consume(packet, isCompressed ? 1 : 2);
  if (protocol === Protocol.Ipv4) return Layer.Ipv4;
  if (protocol === Protocol.Ipv6) return Layer.Ipv6;
  if (protocol === Protocol.Mpls || protocol === Protocol.MplsMulticast) return Layer.Mpls;
  if (protocol === Protocol.Bridged) return skipHeader(packet, 2, 'incomplete PPP header', Layer.Ethernet);
  if (protocol === Protocol.Multilink) return afterMultilink(packet);
  if (protocol >= FIRST_CONTROL_PROTOCOL) return linkProtocol(packet);
  return unsupported(packet, 'compressed, encrypted or unknown PPP payload');
}

/** RFC 1990, with the long sequence number that is the default. */
function afterMultilink(packet: Packet): number {
  const isLater = captured(packet) > 0 && !(packet.bytes[packet.payloadStart] & MULTILINK_BEGINNING);
  if (isLater) return unsupported(packet, 'later fragment of a multilink PPP frame');
  return skipHeader(packet, 4, 'incomplete PPP header', Layer.Ppp);
}

export function decodeCiscoHdlc(packet: Packet): number {
  if (captured(packet) < 4) return incomplete(packet, 4, 'incomplete Cisco HDLC header');
  const type = packet.view.getUint16(packet.payloadStart + 2);
  consume(packet, 4);
  return CISCO_LINK_PROTOCOLS.includes(type) ? linkProtocol(packet) : afterEtherType(packet, type);
}
