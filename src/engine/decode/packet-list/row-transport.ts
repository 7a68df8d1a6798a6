import type { ListRow } from '../../capture/packet-list/columns.ts';
import { Fragment, IpProtocol, Layer3, type Packet } from '../packet.ts';
import { largeNumberIn, numberIn } from './cell-values.ts';
import {
  FLAG_COLUMNS,
  flagsInInfo,
  flagsInLetters,
  icmpInInfo,
  listedIpProtocol,
  listedService,
  portsInInfo,
  REPLY,
} from './listed-protocols.ts';

type Ports = [source: number, destination: number];

/** Set aside for experiments (RFC 3692), and used here where a row does not tell the protocol. */
const UNKNOWN_PROTOCOL = 253;
const REMEMBERED_PAIRS = 100_000;

/** Fills in the transport layer of a packet list's rows. */
export class RowTransport {
  /** The latest TCP ports between two hosts: a row that names an application protocol has none of its own. */
  private readonly connections = new Map<string, Ports>();

  decode(packet: Packet): void {
    const { row } = packet;
    const { info = '' } = row;
    const fragment =
      /^(?:Fragmented IP protocol \(proto=[^,]{0,40}?(\d+), off=(\d+)|IPv6 fragment \(off=(\d+).*nxt=(\d+))/.exec(info);
    if (fragment) {
      packet.protocol = Number(fragment[1] ?? fragment[4]) & 0xff;
      packet.fragment = Number(fragment[2] ?? fragment[3]) === 0 ? Fragment.First : Fragment.Later;
    } else {
      packet.protocol = protocolOf(row) & 0xff;
      if (packet.protocol === IpProtocol.Icmp || packet.protocol === IpProtocol.Icmpv6) readIcmp(packet);
      else if (packet.protocol === IpProtocol.Tcp || packet.protocol === IpProtocol.Udp) this.readPorts(packet);
    }
    packet.payloadLength = payloadLengthOf(packet);
  }

  private readPorts(packet: Packet): void {
    const { row } = packet;
    const isTcp = packet.protocol === IpProtocol.Tcp;
    const stated = statedPorts(row, isTcp);
    const ports = stated ?? (isTcp ? this.recall(row) : undefined) ?? usualPorts(row);
    if (!ports) return;
    packet.hasTransport = true;
    [packet.sourcePort, packet.destinationPort] = ports;
    if (!isTcp) return;
    packet.tcpFlags = flagsOf(row);
    if (row.tcpSourcePort || row.sourcePort) return;
    if (this.connections.size >= REMEMBERED_PAIRS) this.connections.clear();
    this.connections.delete(`${row.destination} ${row.source}`);
    this.connections.set(`${row.source} ${row.destination}`, ports);
  }

  private recall({ source, destination }: ListRow): Ports | undefined {
    const back = this.connections.get(`${destination} ${source}`);
    return back ? [back[1], back[0]] : this.connections.get(`${source} ${destination}`);
  }
}

function protocolOf(row: ListRow): number {
  const { protocol: name = '', info = '' } = row;
  const inStack = /:(tcp|udp|icmpv6|icmp|igmp)(:|$)/.exec(row.stack ?? '')?.[1];
  const stated = numberIn(row.ipProtocol) || listedIpProtocol(inStack ?? name) || numberIn(name);
  if (stated) return stated;
  if (row.icmpType) return row.source?.includes(':') ? IpProtocol.Icmpv6 : IpProtocol.Icmp;
  if (row.udpSourcePort || row.udpDestinationPort) return IpProtocol.Udp;
  if (row.tcpSourcePort || row.tcpDestinationPort || row.tcpFlags || info.startsWith('[TCP')) return IpProtocol.Tcp;
  if (portsInInfo(info)) return flagsInInfo(info) === undefined ? IpProtocol.Udp : IpProtocol.Tcp;
  return listedService(name)?.protocol ?? UNKNOWN_PROTOCOL;
}

function statedPorts(row: ListRow, isTcp: boolean): Ports | undefined {
  const source = largeNumberIn((isTcp ? row.tcpSourcePort : row.udpSourcePort) ?? row.sourcePort);
  const destination = largeNumberIn((isTcp ? row.tcpDestinationPort : row.udpDestinationPort) ?? row.destinationPort);
  if (source !== undefined || destination !== undefined) return [source ?? 0, destination ?? 0];
  return portsInInfo(row.info);
}

/** The service's usual port, and 0 for the client's. */
function usualPorts({ protocol = '', info = '' }: ListRow): Ports | undefined {
  const port = listedService(protocol)?.port;
  if (!port) return undefined;
  const isToGroup = /^MDNS|^NOTIFY/i.test(protocol + info);
  if (isToGroup) return [port, port];
  return REPLY.test(info) ? [port, 0] : [0, port];
}

function flagsOf(row: ListRow): number {
  const whole =
    numberIn(row.tcpFlags) ?? (row.tcpFlagLetters ? flagsInLetters(row.tcpFlagLetters) : flagsInInfo(row.info ?? ''));
  if (whole !== undefined) return whole & 0xff;
  if (!row.syn || !row.ack) return -1;
  return FLAG_COLUMNS.reduce(
    (flags, [column, flag]) => (/^(1|true|set)/i.test(row[column] ?? '') ? flags | flag : flags),
    0,
  );
}

function readIcmp(packet: Packet): void {
  const { row } = packet;
  const type = numberIn(row.icmpType);
  const message =
    type === undefined ? icmpInInfo(row.info ?? '', packet.protocol) : [type, numberIn(row.icmpCode) ?? 0];
  if (!message) return;
  packet.hasTransport = true;
  packet.icmpType = message[0] & 0xff;
  packet.icmpCode = message[1] & 0xff;
}

/** Where the row does not state it, what is left of the frame after the usual headers. */
function payloadLengthOf({ row, length, layer3, protocol, hasTransport }: Packet): number {
  const udpLength = protocol === IpProtocol.Udp ? largeNumberIn(row.udpLength) : undefined;
  const stated = udpLength ? udpLength - 8 : largeNumberIn(row.tcpLength ?? /\bLen=(\d+)/.exec(row.info ?? '')?.[1]);
  const headers = 14 + (layer3 === Layer3.Ipv4 ? 20 : 40) + (!hasTransport ? 0 : protocol === IpProtocol.Tcp ? 20 : 8);
  return Math.max(stated ?? length - headers, 0);
}
