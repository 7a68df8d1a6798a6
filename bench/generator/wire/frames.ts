// Ethernet frames with valid checksums.
import { EMPTY, hex, join, u16 } from './bytes.ts';
import type { Host } from './host.ts';

export const EtherType = { Ipv4: 0x0800, Arp: 0x0806, Ipv6: 0x86dd, Goose: 0x88b8 } as const;
export const Protocol = { Icmp: 1, Tcp: 6, Udp: 17, Icmpv6: 58 } as const;
export const Flag = { Fin: 1, Syn: 2, Rst: 4, Psh: 8, Ack: 16, Urg: 32, Ece: 64, Cwr: 128 } as const;
export const Arp = { Request: 1, Reply: 2 } as const;
export const ETHERNET_HEADER = 14;
const NDP_HOP_LIMIT = 255;

export interface Segment {
  sourcePort: number;
  destinationPort: number;
  flags: number;
  sequence?: number;
  acknowledged?: number;
  window?: number;
  options?: Buffer;
  payload?: Buffer;
}

function sum(bytes: Buffer, at: number, end: number): number {
  let total = 0;
  for (; at + 1 < end; at += 2) total += (bytes[at] << 8) | bytes[at + 1];
  return at < end ? total + (bytes[at] << 8) : total;
}

const complement = (total: number): number => 0xffff - (total % 0xffff);

export const ethernet = (from: Buffer, to: Buffer, type: number, body: Buffer): Buffer =>
  join(to, from, u16(type), body);

export const arp = (operation: number, sender: Host, target: Host, targetMac = target.mac): Buffer =>
  ethernet(
    sender.mac,
    target.mac,
    EtherType.Arp,
    join(hex('0001 0800 0604'), u16(operation), sender.mac, sender.ip, targetMac, target.ip),
  );

/** A frame with its Ethernet and IP headers and its payload, and room for a transport header between them. */
function ipFrame(from: Host, to: Host, protocol: number, headerSize: number, payload: Buffer): Buffer {
  const isIpv4 = from.ip.length === 4;
  const start = ETHERNET_HEADER + (isIpv4 ? 20 : 40);
  const size = headerSize + payload.length;
  const frame = Buffer.allocUnsafe(start + size);
  for (let at = 12; at < start + headerSize; at++) frame[at] = 0;
  frame.set(to.mac, 0);
  frame.set(from.mac, 6);
  frame.writeUInt16BE(isIpv4 ? EtherType.Ipv4 : EtherType.Ipv6, 12);
  frame.set(from.ip, start - 2 * from.ip.length);
  frame.set(to.ip, start - to.ip.length);
  frame.set(payload, start + headerSize);
  if (isIpv4) {
    frame[14] = 0x45;
    frame.writeUInt16BE(20 + size, 16);
    frame.writeUInt16BE(from.ipId++ & 0xffff, 18);
    frame[20] = protocol === Protocol.Tcp ? 0x40 : 0;
    frame[22] = from.ttl;
    frame[23] = protocol;
    frame.writeUInt16BE(complement(sum(frame, ETHERNET_HEADER, start)) % 0xffff, 24);
  } else {
    frame[14] = 0x60;
    frame.writeUInt16BE(size, 18);
    frame[20] = protocol;
    frame[21] = protocol === Protocol.Icmpv6 ? NDP_HOP_LIMIT : from.ttl;
  }
  return frame;
}

export const ipPacket = (from: Host, to: Host, protocol: number, payload: Buffer): Buffer =>
  ipFrame(from, to, protocol, 0, payload);

/** The addresses lie just before the transport header, so the pseudo-header's sum can start at them. */
function transportChecksum(frame: Buffer, start: number, addressSize: number, protocol: number): number {
  return complement(sum(frame, start - 2 * addressSize, frame.length) + protocol + frame.length - start);
}

export function tcp(from: Host, to: Host, segment: Segment): Buffer {
  const { options = EMPTY, payload = EMPTY } = segment;
  const headerSize = 20 + options.length;
  const frame = ipFrame(from, to, Protocol.Tcp, headerSize, payload);
  const at = frame.length - payload.length - headerSize;
  frame.writeUInt16BE(segment.sourcePort, at);
  frame.writeUInt16BE(segment.destinationPort, at + 2);
  frame.writeUInt32BE((segment.sequence ?? 0) >>> 0, at + 4);
  frame.writeUInt32BE((segment.acknowledged ?? 0) >>> 0, at + 8);
  frame[at + 12] = headerSize << 2;
  frame[at + 13] = segment.flags;
  frame.writeUInt16BE(segment.window ?? 64240, at + 14);
  frame.set(options, at + 20);
  frame.writeUInt16BE(transportChecksum(frame, at, from.ip.length, Protocol.Tcp) % 0xffff, at + 16);
  return frame;
}

export function udp(from: Host, to: Host, sourcePort: number, destinationPort: number, payload: Buffer): Buffer {
  const frame = ipFrame(from, to, Protocol.Udp, 8, payload);
  const at = frame.length - payload.length - 8;
  frame.writeUInt16BE(sourcePort, at);
  frame.writeUInt16BE(destinationPort, at + 2);
  frame.writeUInt16BE(8 + payload.length, at + 4);
  frame.writeUInt16BE(transportChecksum(frame, at, from.ip.length, Protocol.Udp), at + 6);
  return frame;
}

/** ICMP or ICMPv6, by the hosts' addresses. `body` follows the checksum. */
export function icmp(from: Host, to: Host, type: number, code: number, body: Buffer): Buffer {
  const isIpv4 = from.ip.length === 4;
  const frame = ipFrame(from, to, isIpv4 ? Protocol.Icmp : Protocol.Icmpv6, 4, body);
  const at = frame.length - body.length - 4;
  frame[at] = type;
  frame[at + 1] = code;
  const checksum = isIpv4
    ? complement(sum(frame, at, frame.length))
    : transportChecksum(frame, at, 16, Protocol.Icmpv6);
  frame.writeUInt16BE(checksum % 0xffff, at + 2);
  return frame;
}
