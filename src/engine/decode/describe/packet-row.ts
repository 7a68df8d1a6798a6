import { plural } from '../../../shared/format.ts';
import type { PacketRow } from '../../../shared/packets.ts';
import { PACKET_LIST } from '../../capture/frame.ts';
import { formatAddress, formatMac } from '../address.ts';
import { linkTypeName } from '../link-types.ts';
import { LINK_PROTOCOLS } from '../link/ethernet.ts';
import {
  ARP_SENDER_MAC,
  DESTINATION,
  DESTINATION_MAC,
  Fragment,
  hasPorts,
  IpProtocol,
  isIp,
  Layer3,
  Outcome,
  SOURCE,
  SOURCE_MAC,
  type Packet,
} from '../packet.ts';
import { describeApplication } from './application-notes.ts';
import { icmpTypeName, ipProtocolName, tcpFlagNames } from './names.ts';

const LONGEST_SUMMARY = 300;
export const OUTCOME_NAMES = ['Decoded', 'Truncated', 'Damaged', 'Unsupported'];

const macAt = ({ macs }: Packet, at: number): string => formatMac(macs[at], macs[at + 1]);

/** A packet as one line of a table. */
export function packetRow(packet: Packet): PacketRow {
  const { number, time, length, duplicate, addresses } = packet;
  const hasAddresses = isIp(packet) || packet.layer3 === Layer3.Arp;
  const listed = packet.linkType === PACKET_LIST ? packet.row : {};
  const application = describeApplication(packet);
  const notes = application?.notes.map(([label, value]) => (value ? `${label}: ${value}` : label)).join('; ');
  const summary = listed.info ?? (notes || summarise(packet));
  const onLink = (hasMac: boolean, at: number, listedName = ''): string => (hasMac ? macAt(packet, at) : listedName);
  return {
    number,
    time,
    source: hasAddresses ? formatAddress(addresses, SOURCE) : onLink(packet.hasSourceMac, SOURCE_MAC, listed.source),
    destination: hasAddresses
      ? formatAddress(addresses, DESTINATION)
      : onLink(packet.hasDestinationMac, DESTINATION_MAC, listed.destination),
    sourcePort: hasPorts(packet) ? packet.sourcePort : null,
    destinationPort: hasPorts(packet) ? packet.destinationPort : null,
    protocol: listed.protocol ?? application?.name ?? protocolName(packet),
    length,
    summary: summary.slice(0, LONGEST_SUMMARY) + (packet.tunnel ? ` (in ${packet.tunnel})` : ''),
    duplicate,
  };
}

function protocolName(packet: Packet): string {
  if (isIp(packet)) return ipProtocolName(packet.protocol);
  if (packet.layer3 === Layer3.Arp) return 'ARP';
  return LINK_PROTOCOLS.get(packet.etherType) ?? linkTypeName(packet.linkType);
}

function summarise(packet: Packet): string {
  if (packet.outcome !== Outcome.Decoded) return `${OUTCOME_NAMES[packet.outcome]}: ${packet.reason}`;
  if (packet.layer3 === Layer3.Arp) return summariseArp(packet);
  const size = plural(packet.payloadLength, 'byte');
  if (!packet.hasTransport)
    return packet.fragment === Fragment.No ? size : `Fragment of packet ${packet.ipId}, ${size}`;
  if (!hasPorts(packet)) return summariseIcmp(packet);
  const flags = packet.protocol === IpProtocol.Tcp && packet.tcpFlags >= 0 ? ` [${tcpFlagNames(packet.tcpFlags)}]` : '';
  return `${packet.sourcePort} → ${packet.destinationPort}${flags}${packet.payloadLength > 0 ? `, ${size}` : ''}`;
}

function summariseArp(packet: Packet): string {
  const [sender, target] = [SOURCE, DESTINATION].map((at) => formatAddress(packet.addresses, at));
  const isQuestion = packet.arpOperation === 1 && sender !== target;
  return isQuestion ? `Who has ${target}? Tell ${sender}` : `${sender} is at ${macAt(packet, ARP_SENDER_MAC)}`;
}

function summariseIcmp(packet: Packet): string {
  const name = icmpTypeName(packet.protocol, packet.icmpType) + (packet.icmpCode ? `, code ${packet.icmpCode}` : '');
  if (!packet.quotedProtocol) return name;
  const port = packet.quotedDestinationPort ? ` port ${packet.quotedDestinationPort}` : '';
  return `${name}, for ${ipProtocolName(packet.quotedProtocol)} to ${formatAddress(packet.quotedAddresses, DESTINATION)}${port}`;
}
