import type { Service } from '../../shared/analysis.ts';
import { APPLICATION_NAMES } from '../decode/application/applications.ts';
import { serviceName } from '../decode/application/services.ts';
import { IpProtocol } from '../decode/packet.ts';
import { ARP, LINK, SERVER, Trait, type Traffic } from '../traffic/traffic.ts';

const PROTOCOL_NAMES: Record<number, string> = {
  1: 'icmp',
  2: 'igmp',
  6: 'tcp',
  17: 'udp',
  47: 'gre',
  50: 'esp',
  51: 'ah',
  58: 'icmpv6',
  89: 'ospf',
  103: 'pim',
  112: 'vrrp',
  132: 'sctp',
  [ARP]: 'arp',
  [LINK]: 'link',
};

export const protocolName = (protocol: number): string => PROTOCOL_NAMES[protocol] ?? `ip-${protocol}`;

export const hasPorts = ({ flows }: Traffic, flow: number): boolean =>
  (flows.protocol[flow] === IpProtocol.Tcp || flows.protocol[flow] === IpProtocol.Udp) &&
  !(flows.traits[flow] & Trait.NoPorts);

/** Named by what the flow carried, or else by its port. */
export function serviceOf(traffic: Traffic, flow: number, servingHalf = 2 * flow + SERVER): Service {
  const { flows } = traffic;
  const protocol = flows.protocol[flow];
  const port = hasPorts(traffic, flow) ? flows.port[servingHalf] : null;
  const application = flows.application[flow];
  const name = application ? APPLICATION_NAMES[application] : port === null ? null : serviceName(protocol, port);
  return { protocol: protocolName(protocol), port, name };
}
