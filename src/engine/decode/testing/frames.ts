// Frames for tests. Text stands for bytes in hexadecimal.
import ipaddr from 'ipaddr.js';
import type { TestRecord } from '../../capture/testing/containers.ts';
import { decodeFrame } from '../decode-frame.ts';
import { Packet } from '../packet.ts';

type Part = string | Uint8Array;

export const join = (...parts: Part[]): Buffer =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part.replace(/[ :]/g, ''), 'hex') : part)));
const u16 = (value: number): Buffer => Buffer.of(value >> 8, value & 0xff);
const address = (text: string): Buffer => Buffer.from(ipaddr.parse(text).toByteArray());

export const CLIENT_MAC = '02:00:00:00:00:01';
export const SERVER_MAC = '02:00:00:00:00:02';

export const ethernet = (type: string, ...rest: Part[]): Buffer => join(SERVER_MAC, CLIENT_MAC, type, ...rest);

export function ipv4(
  protocol: number,
  payload: Part,
  { from = '10.0.0.1', to = '10.0.0.2', id = 1, fragment = 0, options = '' } = {},
): Buffer {
  const size = 20 + join(options).length;
  const header = join(
    Buffer.of(0x40 + size / 4, 0),
    u16(size + join(payload).length),
    u16(id),
    u16(fragment),
    Buffer.of(64, protocol, 0, 0),
    address(from),
    address(to),
    options,
  );
  let sum = 0;
  for (let at = 0; at < size; at += 2) sum += header.readUInt16BE(at);
  header.writeUInt16BE(0xffff - (sum % 0xffff), 10);
  return join(header, payload);
}

export const ipv6 = (next: number, payload: Part, { from = '2001:db8::1', to = '2001:db8::2' } = {}): Buffer =>
  join('60000000', u16(join(payload).length), Buffer.of(next, 64), address(from), address(to), payload);

export const tcp = (from: number, to: number, flags: number, payload: Part = ''): Buffer =>
  join(u16(from), u16(to), '00000001 00000000 50', Buffer.of(flags), 'ffff 0000 0000', payload);

export const udp = (from: number, to: number, ...payload: Part[]): Buffer =>
  join(u16(from), u16(to), u16(8 + join(...payload).length), '0000', ...payload);

export const ARP_REQUEST = ethernet('0806', '0001 0800 0604 0001', CLIENT_MAC, '0a000001 000000000000 0a000002');

/** What every specimen carries: 10.0.0.1:40000 to 10.0.0.2:80 with four bytes. */
export const INNER = ipv4(6, tcp(40000, 80, 0x18, 'c0ffee00'));
export const INNER_FRAME = ethernet('0800', INNER);
const SNAP = join('aaaa03 000000 0800', INNER);
const OUTER_MACS = '0200000000aa 0200000000bb';
const ACCESS_POINT = '02:00:00:00:00:09';
const WIFI = join('8801 0000', ACCESS_POINT, CLIENT_MAC, SERVER_MAC, '0000 0000', SNAP);

export const outer = (protocol: number, ...payload: Part[]): Buffer =>
  join(OUTER_MACS, '0800', ipv4(protocol, join(...payload), { from: '192.0.2.1', to: '192.0.2.2' }));
const overUdp = (port: number, ...payload: Part[]): Buffer => outer(17, udp(50000, port, ...payload));

export type Specimen = [name: string, linkType: number, data: Buffer, hasMacs: boolean, tunnel?: string];

export const SPECIMENS: Specimen[] = [
  ['Ethernet with padding', 1, join(INNER_FRAME, '0000'), true],
  ['QinQ', 1, ethernet('88a8 0064 8100 00c8 0800', INNER), true],
  ['802.3 with SNAP', 1, ethernet('0034', SNAP), true],
  ['HSR', 1, ethernet('892f 0032 0001 0800', INNER), true],
  ['a redundancy tag', 1, ethernet('f1c1 0000 0001 0800', INNER), true],
  ['an Arista time stamp', 1, ethernet('d28b 0001 0020 000000000000 0800', INNER), true],
  ['a Marvell switch tag', 285, ethernet('dada 0000 40000000 0800', INNER), true],
  ['MACsec without encryption', 1, ethernet('88e5 2000 00000001 0200000000010001 0800', INNER, Buffer.alloc(16)), true],
  ['FabricPath', 1, join(OUTER_MACS, '8903 0060', INNER_FRAME), true],
  ['TRILL with an option', 1, join(OUTER_MACS, '22f3 0060 0001 0002 00000000', INNER_FRAME), true],
  ['NSH', 1, ethernet('894f 0003 0201 00000101 00000000', INNER), true],
  ['an MPLS associated channel', 1, ethernet('8847 00020140 10000021', INNER), true],
  ['MPLS', 1, ethernet('8847 00010040 00020140', INNER), true],
  ['an MPLS pseudowire', 1, join(OUTER_MACS, '8847 00020140 00000000', INNER_FRAME), true],
  ['PPPoE in a VLAN', 1, ethernet('8100 0007 8864 1100 0001 002e 0021', INNER), true],
  ['IPv4 options', 1, ethernet('0800', ipv4(6, INNER.subarray(20), { options: '94040000' })), true],
  [
    'an authentication header',
    1,
    ethernet('0800', ipv4(51, join('0602 0000 00000001 00000001 aabbccdd', INNER.subarray(20)))),
    true,
  ],
  ['null', 0, join('02000000', INNER), false],
  ['loop', 108, join('00000002', INNER), false],
  ['raw IP', 101, INNER, false],
  ['PPP', 9, join('ff03 0021', INNER), false],
  ['compressed PPP', 9, join('21', INNER), false],
  ['multilink PPP', 9, join('ff03 003d c0000001 0021', INNER), false],
  ['bridged PPP', 9, join('ff03 0031 0001', INNER_FRAME), true],
  ['PPP with direction', 204, join('01 ff03 0021', INNER), false],
  ['bridged SNAP', 100, join('aaaa03 0080c2 0007 0000', INNER_FRAME), true],
  ['FDDI', 10, join('50', SERVER_MAC, CLIENT_MAC, SNAP), false],
  ['Frame Relay', 107, join('0401 03cc', INNER), false],
  ['Frame Relay with SNAP', 107, join('0401 0300 80 000000 0800', INNER), false],
  ["Cisco's Frame Relay", 107, join('0401 0800', INNER), false],
  ['enc', 109, join('02000000 00000001 00000000', INNER), false],
  ['Cisco HDLC', 104, join('0f00 0800', INNER), false],
  ['SLL with a VLAN', 113, join('0000 0001 0006', CLIENT_MAC, '0000 8100 0007 0800', INNER), true],
  ['SLL2', 276, join('0800 0000 00000002 0001 00 06', CLIENT_MAC, '0000', INNER), true],
  ['802.11', 105, WIFI, true],
  [
    '802.11 with four addresses',
    105,
    join('0803 0000', ACCESS_POINT, ACCESS_POINT, SERVER_MAC, '0000', CLIENT_MAC, SNAP),
    true,
  ],
  [
    'an 802.11 aggregate',
    105,
    join('8801 0000', ACCESS_POINT, CLIENT_MAC, ACCESS_POINT, '0000 8000', SERVER_MAC, CLIENT_MAC, '0034', SNAP),
    true,
  ],
  ['radiotap', 127, join('0000 0900 02000000 00', WIFI), true],
  ['PPI', 192, join('0000 0800 69000000', WIFI), true],
  ['NFLOG', 239, join('0200 0000 0500 0a00 00000000 3000 0900', INNER), false],
  ['big-endian NFLOG', 239, join('0200 0000 0005 000a 00000000 0030 0009', INNER), false],
  ['pflog', 117, join('3d02', Buffer.alloc(62), INNER), false],
  ['pktap', 258, join('6c000000 01000000 01000000', Buffer.alloc(96), INNER_FRAME), true],
  ['IP in IP', 1, outer(4, INNER), false, 'IP in IP'],
  ['GRE with all options', 1, outer(47, 'b000 0800 00000000 00000001 00000001', INNER), false, 'GRE'],
  ['GRE with a source route', 1, outer(47, '4000 0800 00000000 0800 0004 01020304 00000000', INNER), false, 'GRE'],
  ['GRE with Cisco metadata', 1, outer(47, '0000 8909 0800 0101 0001 0005', INNER), false, 'GRE'],
  ["Aruba's GRE", 1, outer(47, '2000 8210 00000001', WIFI), true, 'Aruba GRE'],
  [
    'ERSPAN III under the older type',
    1,
    outer(47, '1000 88be 00000001 20000001 00000000 00000000', INNER_FRAME),
    true,
    'ERSPAN',
  ],
  ['CAPWAP', 1, overUdp(5247, '00100200 00000000', INNER_FRAME), true, 'CAPWAP'],
  ["Cisco's CAPWAP", 1, overUdp(5247, '00100300 00000000 0188', WIFI.subarray(2)), true, 'CAPWAP'],
  ['LISP', 1, overUdp(4341, '80000001 00000000', INNER), false, 'LISP'],
  ['a PIM register', 1, outer(103, '2100 0000 00000000', INNER), false, 'PIM register'],
  ['Ethernet in GTP-U', 1, overUdp(2152, '30ff 003a 00000001', INNER_FRAME), true, 'GTP-U'],
  ['NSH in VXLAN-GPE', 1, overUdp(4790, '0c000004 00000100 0002 0203 00000101', INNER_FRAME), true, 'VXLAN'],
  ['NVGRE', 1, outer(47, '2000 6558 00000100', INNER_FRAME), true, 'NVGRE'],
  ['PPTP', 1, outer(47, '3081 880b 002e0001 00000001 00000001 0021', INNER), false, 'PPTP'],
  ['ERSPAN I', 1, outer(47, '0000 88be', INNER_FRAME), true, 'ERSPAN'],
  ['ERSPAN II', 1, outer(47, '1000 88be 00000001 10000001 00000000', INNER_FRAME), true, 'ERSPAN'],
  [
    'ERSPAN III with a subheader',
    1,
    outer(47, '0000 22eb 20000001 00000000 00000001 0c000000 00000000', INNER_FRAME),
    true,
    'ERSPAN',
  ],
  ['VXLAN', 1, overUdp(4789, '08000000 00000100', INNER_FRAME), true, 'VXLAN'],
  ['VXLAN-GPE', 1, overUdp(4790, '0c000001 00000100', INNER), false, 'VXLAN'],
  ['Geneve with an option', 1, overUdp(6081, '0100 6558 00000100 01020300', INNER_FRAME), true, 'Geneve'],
  ['GTP-U with an extension', 1, overUdp(2152, '34ff 0034 00000001 00000085 01000900', INNER), false, 'GTP-U'],
  ['TZSP with tags', 1, overUdp(37008, '0100 0001 00 0a01c0 01', INNER_FRAME), true, 'TZSP'],
  ['IPv4 in Teredo', 1, overUdp(50001, ipv6(4, INNER, { from: '2001::1' })), false, 'Teredo'],
  ['L2TP', 1, overUdp(1701, '0002 0001 0001 ff03 0021', INNER), false, 'L2TP'],
  ['EtherIP', 1, outer(97, '3000', INNER_FRAME), true, 'Ethernet in IP'],
  [
    'GRE in VXLAN',
    1,
    overUdp(4789, '08000000 00000100', ethernet('0800', ipv4(47, join('0000 0800', INNER)))),
    false,
    'VXLAN',
  ],
];

/** Decodes into `packet`, or a new one. The buffer ends with the frame, so that reading past it throws. */
export function decoded(data: Uint8Array, linkType = 1, length = data.length, packet = new Packet()): Packet {
  const bytes = new Uint8Array(data);
  Object.assign(packet, { bytes, view: new DataView(bytes.buffer), start: 0, end: bytes.length, length, linkType });
  decodeFrame(packet);
  return packet;
}

/** Different TCP segments, 10 ms apart; the source port of each is its index. */
export const segments = (count: number, from = 1_700_000_000): TestRecord[] =>
  Array.from({ length: count }, (_, index) => ({
    data: ethernet(
      '0800',
      ipv4(6, tcp(index & 0xffff, 80, 0x18, Buffer.alloc(index % 7, index)), { id: index & 0xffff }),
    ),
    seconds: from + Math.floor(index / 100),
    nanoseconds: (index % 100) * 1e7,
  }));
