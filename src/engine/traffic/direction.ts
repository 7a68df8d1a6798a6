import { serviceName } from '../decode/application/services.ts';
import { IpProtocol, TcpFlag, type Packet } from '../decode/packet.ts';
import { ARP } from './traffic.ts';

export const Echo = { Request: 8, Reply: 0, RequestV6: 128, ReplyV6: 129 } as const;

export const isIcmp = (protocol: number): boolean => protocol === IpProtocol.Icmp || protocol === IpProtocol.Icmpv6;

/** The server port of echo flows. */
export const echoPort = (protocol: number): number =>
  (protocol === IpProtocol.Icmp ? Echo.Request : Echo.RequestV6) << 8;

export const isEchoReply = ({ protocol, icmpType }: Packet): boolean =>
  icmpType === (protocol === IpProtocol.Icmp ? Echo.Reply : Echo.ReplyV6);

export const isIcmpError = ({ protocol, icmpType: type }: Packet): boolean =>
  protocol === IpProtocol.Icmp ? (type >= 3 && type <= 5) || type === 11 || type === 12 : type < 128;

export const Ndp = { RouterAdvertisement: 134, NeighbourAdvertisement: 136 } as const;

/** Whether a flow with this protocol and server port says where an address is, truly or not. */
export const isClaim = (protocol: number, port: number): boolean =>
  protocol === ARP ||
  (protocol === IpProtocol.Icmpv6 &&
    (port >> 8 === Ndp.RouterAdvertisement || port >> 8 === Ndp.NeighbourAdvertisement));

export const DHCP_CLIENT_PORT = 68;

/** Every device asks for its first address from 0.0.0.0, so only its card tells whose request it is. */
export const isUnconfigured = (sourcePort: number, words: Int32Array, sourceAt: number): boolean =>
  sourcePort === DHCP_CLIENT_PORT && words[sourceAt + 3] === 0;

export const isOpeningSyn = (flags: number): boolean => (flags & (TcpFlag.Syn | TcpFlag.Ack)) === TcpFlag.Syn;

/** Every real segment has SYN, ACK or RST, and none has SYN with FIN or RST. */
export const areIllegalFlags = (flags: number): boolean =>
  (flags & (TcpFlag.Syn | TcpFlag.Ack | TcpFlag.Rst)) === 0 ||
  ((flags & TcpFlag.Syn) !== 0 && (flags & (TcpFlag.Fin | TcpFlag.Rst)) !== 0);

/** Whether the first packet seen of a TCP or UDP flow comes from its server. */
export function comesFromServer(
  { protocol, sourcePort, destinationPort, payloadLength }: Packet,
  flags: number,
): boolean {
  // An empty datagram answers nothing. Scanners send theirs from a server's port, to pass firewalls.
  if (protocol === IpProtocol.Udp && payloadLength === 0) return false;
  if (protocol === IpProtocol.Tcp) {
    if (flags & TcpFlag.Syn) return (flags & TcpFlag.Ack) !== 0;
    if (areIllegalFlags(flags)) return false;
  }
  return serverLikeness(protocol, sourcePort) > serverLikeness(protocol, destinationPort);
}

/** It lies among the ports that clients draw, but its connections last for months, so few are seen to open. */
const ETHERNET_IP_PORT = 44818;
const likeness = new Int8Array(2 << 16).fill(-1);

export function serverLikeness(protocol: number, port: number): number {
  const at = protocol === IpProtocol.Tcp ? port : port + 65536;
  if (likeness[at] < 0)
    likeness[at] = port < 1024 ? 2 : (port < 32768 || port === ETHERNET_IP_PORT) && serviceName(protocol, port) ? 1 : 0;
  return likeness[at];
}
