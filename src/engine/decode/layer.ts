// A decoder takes its header off the front of the packet's payload and returns the layer that follows.
import { Outcome, type Packet } from './packet.ts';

export const Layer = {
  Done: 0,
  Ethernet: 1,
  Ipv4: 2,
  Ipv6: 3,
  Tcp: 4,
  Udp: 5,
  Vlan: 6,
  Arp: 7,
  Icmp: 8,
  Icmpv6: 9,
  Ipv6Extension: 10,
  Authentication: 11,
  Llc: 12,
  Mpls: 13,
  Pppoe: 14,
  Ppp: 15,
  CiscoHdlc: 16,
  Sll: 17,
  Sll2: 18,
  Loopback: 19,
  RawIp: 20,
  Nflog: 21,
  Pflog: 22,
  Pktap: 23,
  Ppi: 24,
  Radiotap: 25,
  RadioHeader: 26,
  Wifi: 27,
  FrameTag: 28,
  Nsh: 29,
  Fddi: 30,
  FrameRelay: 31,
  LinkPrefix: 32,
  // From here on each layer opens a tunnel.
  IpInIp: 33,
  Gre: 34,
  Vxlan: 35,
  Geneve: 36,
  Gtp: 37,
  Tzsp: 38,
  Teredo: 39,
  L2tp: 40,
  EtherIp: 41,
  MplsTunnel: 42,
  Capwap: 43,
  Lisp: 44,
  PimRegister: 45,
} as const;

export const FIRST_TUNNEL_LAYER = Layer.IpInIp;

export const captured = (packet: Packet): number => packet.payloadEnd - packet.payloadStart;

export function consume(packet: Packet, bytes: number): void {
  packet.payloadStart += bytes;
  packet.payloadLength -= bytes;
}

/** Takes a header's word for the length of the rest, which drops link padding and trailers. */
export function limitTo(packet: Packet, length: number): void {
  packet.payloadLength = length;
  if (captured(packet) > length) packet.payloadEnd = packet.payloadStart + length;
}

function fail(packet: Packet, outcome: number, reason: string): number {
  packet.outcome = outcome;
  packet.reason = reason;
  return Layer.Done;
}

export const malformed = (packet: Packet, reason: string): number => fail(packet, Outcome.Malformed, reason);
export const unsupported = (packet: Packet, reason: string): number => fail(packet, Outcome.Unsupported, reason);

/** A header of `needed` bytes is not all there: the snap length cut it, or it was never sent whole. */
export const incomplete = (packet: Packet, needed: number, reason: string): number =>
  fail(packet, packet.payloadLength >= needed ? Outcome.Truncated : Outcome.Malformed, reason);

/** Steps over a header of which nothing is kept. */
export function skipHeader(packet: Packet, bytes: number, reasonIfCut: string, next: number): number {
  if (captured(packet) < bytes) return incomplete(packet, bytes, reasonIfCut);
  consume(packet, bytes);
  return next;
}
