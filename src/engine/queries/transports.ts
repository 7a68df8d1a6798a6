import { IpProtocol } from '../decode/packet.ts';

const NAMES: Record<number, string> = {
  1: 'icmp',
  2: 'igmp',
  6: 'tcp',
  17: 'udp',
  47: 'gre',
  50: 'esp',
  58: 'icmpv6',
  132: 'sctp',
};

export const transportName = (protocol: number): string => NAMES[protocol] ?? `ip${protocol}`;

/** The IP protocol number of a name, or -1. */
export const transportNumber = (name: string): number =>
  Array.from({ length: 256 }, (_, protocol) => transportName(protocol)).indexOf(name);

export const hasPorts = (protocol: number): boolean =>
  protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp || protocol === 132;
