import { formatAddressBytes } from '../address.ts';
import { Layer } from '../layer.ts';
import { IpProtocol } from '../packet.ts';
import { hex, icmpTypeName, ipProtocolName, tcpFlagNames } from './names.ts';

type Show = (bytes: Buffer) => string | number;
type Field = [label: string, at: number, size: number, show?: Show];

export const bigEndian = (bytes: Buffer): number => bytes.readUIntBE(0, bytes.length);
const littleEndian: Show = (bytes) => bytes.readUIntLE(0, bytes.length);
const inHex: Show = (bytes) => hex(bigEndian(bytes), bytes.length * 2);
const mac: Show = (bytes) => bytes.toString('hex').replace(/..(?!$)/g, '$&:');
const protocol: Show = ([number]) => `${ipProtocolName(number)} (${number})`;
const bits =
  (shift: number, mask: number, unit = 1): Show =>
  (bytes) =>
    ((bigEndian(bytes) >>> shift) & mask) * unit;

const PORTS: Field[] = [
  ['Source port', 0, 2],
  ['Destination port', 2, 2],
];
const icmp = (version: number): Field[] => [
  ['Type', 0, 1, ([type]) => `${icmpTypeName(version, type)} (${type})`],
  ['Code', 1, 1],
  ['Checksum', 2, 2, inHex],
  ['Rest of header', 4, 4, inHex],
];

/** Each layer's name, and the fields at fixed places in its header. */
// prettier-ignore
export const HEADERS: Record<number, [name: string, ...fields: Field[]]> = {
  [Layer.Ethernet]: ['Ethernet', ['Destination', 0, 6, mac], ['Source', 6, 6, mac], ['Type or length', 12, 2, inHex]],
  [Layer.Vlan]: ['VLAN', ['Priority', 0, 1, bits(5, 7)], ['ID', 0, 2, bits(0, 0xfff)], ['Type', 2, 2, inHex]],
  [Layer.FrameTag]: ['Frame tag'],
  [Layer.Nsh]: ['NSH', ['Next protocol', 3, 1], ['Service path', 4, 3], ['Service index', 7, 1]],
  [Layer.Fddi]: ['FDDI'],
  [Layer.FrameRelay]: ['Frame Relay'],
  [Layer.LinkPrefix]: ['Capture header'],
  [Layer.Llc]: ['LLC', ['Destination SAP', 0, 1, inHex], ['Source SAP', 1, 1, inHex], ['Type', 6, 2, inHex]],
  [Layer.Mpls]: ['MPLS', ['Label', 0, 3, bits(4, 0xfffff)], ['Last label', 2, 1, bits(0, 1)], ['Time to live', 3, 1]],
  [Layer.Pppoe]: ['PPPoE', ['Session', 2, 2, inHex], ['Length', 4, 2]],
  [Layer.Ppp]: ['PPP'],
  [Layer.CiscoHdlc]: ['Cisco HDLC', ['Address', 0, 1, inHex], ['Type', 2, 2, inHex]],
  [Layer.Sll]: ['Linux cooked header', ['Packet type', 0, 2], ['Source', 6, 6, mac], ['Protocol', 14, 2, inHex]],
  [Layer.Sll2]: ['Linux cooked header, version 2',
    ['Protocol', 0, 2, inHex], ['Interface', 4, 4], ['Packet type', 10, 1], ['Source', 12, 6, mac]],
  [Layer.Loopback]: ['Loopback'],
  [Layer.RawIp]: ['Raw IP'],
  [Layer.Nflog]: ['NFLOG', ['Family', 0, 1], ['Group', 2, 2]],
  [Layer.Pflog]: ['pflog', ['Family', 1, 1], ['Action', 2, 1]],
  [Layer.Pktap]: ['pktap', ['Length', 0, 4, littleEndian], ['Link type', 8, 4, littleEndian]],
  [Layer.Ppi]: ['PPI', ['Length', 2, 2, littleEndian], ['Link type', 4, 4, littleEndian]],
  [Layer.Radiotap]: ['Radiotap', ['Length', 2, 2, littleEndian]],
  [Layer.RadioHeader]: ['Prism or AVS header'],
  [Layer.Wifi]: ['802.11',
    ['Frame control', 0, 2, inHex], ['Receiver', 4, 6, mac], ['Transmitter', 10, 6, mac], ['Third address', 16, 6, mac]],
  [Layer.Arp]: ['ARP',
    ['Operation', 6, 2, (bytes) => ['', 'Request', 'Reply'][bigEndian(bytes)] || bigEndian(bytes)],
    ['Sender MAC', 8, 6, mac], ['Sender address', 14, 4, formatAddressBytes],
    ['Target MAC', 18, 6, mac], ['Target address', 24, 4, formatAddressBytes]],
  [Layer.Ipv4]: ['IPv4',
    ['Header length', 0, 1, bits(0, 0xf, 4)], ['DSCP', 1, 1, bits(2, 0x3f)], ['Total length', 2, 2],
    ['Identification', 4, 2, inHex], ["Don't fragment", 6, 1, bits(6, 1)], ['More fragments', 6, 1, bits(5, 1)],
    ['Fragment offset', 6, 2, bits(0, 0x1fff, 8)], ['Time to live', 8, 1], ['Protocol', 9, 1, protocol],
    ['Checksum', 10, 2, inHex], ['Source', 12, 4, formatAddressBytes], ['Destination', 16, 4, formatAddressBytes]],
  [Layer.Ipv6]: ['IPv6',
    ['Traffic class', 0, 2, bits(4, 0xff)], ['Flow label', 1, 3, bits(0, 0xfffff)], ['Payload length', 4, 2],
    ['Next header', 6, 1, protocol], ['Hop limit', 7, 1],
    ['Source', 8, 16, formatAddressBytes], ['Destination', 24, 16, formatAddressBytes]],
  [Layer.Ipv6Extension]: ['IPv6 extension header', ['Next header', 0, 1, protocol]],
  [Layer.Authentication]: ['Authentication header', ['Next header', 0, 1, protocol], ['SPI', 4, 4, inHex], ['Sequence', 8, 4]],
  [Layer.Tcp]: ['TCP', ...PORTS,
    ['Sequence number', 4, 4], ['Acknowledgement number', 8, 4], ['Header length', 12, 1, bits(4, 0xf, 4)],
    ['Flags', 13, 1, ([flags]) => tcpFlagNames(flags)], ['Window', 14, 2], ['Checksum', 16, 2, inHex], ['Urgent pointer', 18, 2]],
  [Layer.Udp]: ['UDP', ...PORTS, ['Length', 4, 2], ['Checksum', 6, 2, inHex]],
  [Layer.Icmp]: ['ICMP', ...icmp(IpProtocol.Icmp)],
  [Layer.Icmpv6]: ['ICMPv6', ...icmp(IpProtocol.Icmpv6)],
  [Layer.IpInIp]: ['IP in IP'],
  [Layer.Gre]: ['GRE', ['Flags and version', 0, 2, inHex], ['Type', 2, 2, inHex]],
  [Layer.Vxlan]: ['VXLAN', ['Flags', 0, 1, inHex], ['Network', 4, 3]],
  [Layer.Geneve]: ['Geneve', ['Type', 2, 2, inHex], ['Network', 4, 3]],
  [Layer.Gtp]: ['GTP-U', ['Length', 2, 2], ['Tunnel endpoint', 4, 4, inHex]],
  [Layer.Tzsp]: ['TZSP', ['Encapsulation', 2, 2]],
  [Layer.Teredo]: ['Teredo'],
  [Layer.L2tp]: ['L2TP', ['Flags and version', 0, 2, inHex]],
  [Layer.EtherIp]: ['Ethernet in IP'],
  [Layer.MplsTunnel]: ['MPLS in IP'],
  [Layer.Capwap]: ['CAPWAP', ['Flags', 2, 2, inHex]],
  [Layer.Lisp]: ['LISP', ['Flags', 0, 1, inHex]],
  [Layer.PimRegister]: ['PIM register'],
};
