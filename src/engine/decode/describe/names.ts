import { IpProtocol } from '../packet.ts';

type Names = Record<number, string | undefined>;

const IP_PROTOCOLS: Names = {
  ...{ 0: 'Hop-by-hop options', 1: 'ICMP', 2: 'IGMP', 4: 'IPv4', 6: 'TCP', 17: 'UDP', 41: 'IPv6', 43: 'Routing' },
  ...{ 44: 'Fragment', 47: 'GRE', 50: 'ESP', 51: 'AH', 58: 'ICMPv6', 59: 'No next header', 60: 'Destination options' },
  ...{ 88: 'EIGRP', 89: 'OSPF', 103: 'PIM', 112: 'VRRP', 132: 'SCTP' },
};
const ICMP_TYPES: Names = {
  ...{ 0: 'Echo reply', 3: 'Destination unreachable', 4: 'Source quench', 5: 'Redirect', 8: 'Echo request' },
  ...{ 9: 'Router advertisement', 10: 'Router solicitation', 11: 'Time exceeded', 12: 'Parameter problem' },
  ...{ 13: 'Timestamp request', 14: 'Timestamp reply' },
};
const ICMPV6_TYPES: Names = {
  ...{ 1: 'Destination unreachable', 2: 'Packet too big', 3: 'Time exceeded', 4: 'Parameter problem' },
  ...{ 128: 'Echo request', 129: 'Echo reply', 130: 'Listener query', 131: 'Listener report', 132: 'Listener done' },
  ...{ 133: 'Router solicitation', 134: 'Router advertisement', 135: 'Neighbour solicitation' },
  ...{ 136: 'Neighbour advertisement', 137: 'Redirect', 143: 'Listener report' },
};
/** From the lowest bit up. */
export const TCP_FLAG_NAMES = ['FIN', 'SYN', 'RST', 'PSH', 'ACK', 'URG', 'ECE', 'CWR'];

export const ipProtocolName = (protocol: number): string => IP_PROTOCOLS[protocol] ?? `IP protocol ${protocol}`;

export const icmpTypeName = (protocol: number, type: number): string =>
  (protocol === IpProtocol.Icmp ? ICMP_TYPES : ICMPV6_TYPES)[type] ?? `Type ${type}`;

export const tcpFlagNames = (flags: number): string =>
  TCP_FLAG_NAMES.filter((_, bit) => flags & (1 << bit)).join(', ') || 'no flags';

export const hex = (value: number, digits: number): string => `0x${value.toString(16).padStart(digits, '0')}`;
