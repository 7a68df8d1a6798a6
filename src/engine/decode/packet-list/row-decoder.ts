import ipaddr from 'ipaddr.js';
import { IPV4_MARK, parseMac, parseNetwork } from '../address.ts';
import { malformed, unsupported } from '../layer.ts';
import { EtherType } from '../link/ethernet.ts';
import { ARP_SENDER_MAC, DESTINATION, DESTINATION_MAC, Layer3, SOURCE, SOURCE_MAC, type Packet } from '../packet.ts';
import { DamagedRows, hasBadChecksum } from './damaged-rows.ts';
import { arpInInfo, listedIpProtocol, listedService, type ListedArp } from './listed-protocols.ts';
import { firstValue, innermostOf, numberIn } from './cell-values.ts';
import { RowTransport } from './row-transport.ts';

export const NAMED_HOST = 'host name in place of an address';

const OCTET = '(25[0-5]|2[0-4]\\d|[01]?\\d\\d?)';
const IPV4 = new RegExp(`^${OCTET}\\.${OCTET}\\.${OCTET}\\.${OCTET}$`);
const MAC = /^[0-9a-f]{2}([:-][0-9a-f]{2}){5}$/i;
/** Zigbee's and Thread's addresses, which would pass for IPv6. */
const EUI_64 = /^[0-9a-f]{2}(:[0-9a-f]{2}){7}$/i;
/** "Cisco_4f:8e:f2": Wireshark puts the vendor in place of the first three bytes. */
const VENDOR_MAC = /_([0-9a-f]{2}(?::[0-9a-f]{2}){2})$/i;
/** Wireshark's names for frames of Wi-Fi, Bluetooth and Zigbee in which it has found no IP. */
const RADIO_PROTOCOLS = /^(802\.11|LE LL|HCI|L2CAP|ATT$|IEEE 802\.15\.4|ZigBee)/i;
const REMEMBERED_MACS = 100_000;
const REMEMBERED_ADDRESSES = 10_000;
const ARP_REQUEST = 1;

/** Fills a packet from a row of a packet list, as far as its columns and its Info text go. */
export class RowDecoder {
  private readonly transport = new RowTransport();
  private readonly damagedRows = new DamagedRows();
  /** Whole addresses that ARP replies have given for names such as "Cisco_4f:8e:f2". */
  private readonly macsByName = new Map<string, string>();
  /** The address under which each card last asked. A reply's Info leaves out whom it answers. */
  private readonly askers = new Map<string, string>();

  decode(packet: Packet): void {
    const row = (packet.row = innermostOf(packet.row));
    packet.clearLayers();
    packet.transportStart = -1;
    packet.payloadLength = packet.ipId = 0;
    packet.vlan = numberIn(row.vlan) ?? 0;
    packet.ttl = (numberIn(row.ttl) ?? 0) & 0xff;

    const arp = arpOf(packet);
    if (arp?.senderMac) this.learn(row.source, arp.senderMac);
    packet.hasSourceMac = this.setMac(packet, SOURCE_MAC, row.sourceMac ?? row.source);
    packet.hasDestinationMac = this.setMac(packet, DESTINATION_MAC, row.destinationMac ?? row.destination);
    if (arp) return this.decodeArp(packet, arp);

    const version = setAddress(packet, SOURCE, row.source);
    if (version === Layer3.None || setAddress(packet, DESTINATION, row.destination) !== version)
      return decodeOther(packet);
    packet.layer3 = version;
    packet.etherType = version === Layer3.Ipv4 ? EtherType.Ipv4 : EtherType.Ipv6;
    packet.badChecksum = hasBadChecksum(row);
    this.transport.decode(packet);
    if (this.damagedRows.isDamaged(row)) malformed(packet, 'row that Wireshark marks as malformed or cut short');
  }

  private decodeArp(packet: Packet, { operation, sender, target, senderMac }: ListedArp): void {
    const { source = '', destination = '' } = packet.row;
    if (operation === ARP_REQUEST && this.askers.size < REMEMBERED_MACS) this.askers.set(source, sender);
    target ??= this.askers.get(destination) ?? '0.0.0.0';
    if (setAddress(packet, SOURCE, sender) !== Layer3.Ipv4 || setAddress(packet, DESTINATION, target) !== Layer3.Ipv4) {
      return void malformed(packet, 'unreadable address');
    }
    packet.layer3 = Layer3.Arp;
    packet.etherType = EtherType.Arp;
    packet.arpOperation = operation;
    this.setMac(packet, ARP_SENDER_MAC, senderMac ?? packet.row.sourceMac ?? packet.row.source);
  }

  private learn(name: string | undefined, mac: string): void {
    const ending = VENDOR_MAC.exec(name ?? '')?.[1];
    if (ending && mac.endsWith(ending) && this.macsByName.size < REMEMBERED_MACS) this.macsByName.set(name!, mac);
  }

  /** False, and zeros, if the row does not give the whole address. */
  private setMac(packet: Packet, at: number, cell: string | undefined): boolean {
    const name = firstValue(cell);
    const text = name === 'Broadcast' ? 'ff:ff:ff:ff:ff:ff' : (this.macsByName.get(name) ?? name);
    const isKnown = MAC.test(text);
    [packet.macs[at], packet.macs[at + 1]] = isKnown ? parseMac(text) : [0, 0];
    return isKnown;
  }
}

function arpOf({ row }: Packet): ListedArp | undefined {
  if (!row.arpSender) return /^(arp)?$/i.test(row.protocol ?? '') ? arpInInfo(row.info ?? '') : undefined;
  const operation = numberIn(row.arpOperation) ?? arpInInfo(row.info ?? '')?.operation ?? 0;
  return { operation, sender: row.arpSender, target: row.arpTarget, senderMac: row.arpSenderMac };
}

/** Says which IP version the cell holds, or `Layer3.None`. */
function setAddress({ addresses }: Packet, at: number, cell: string | undefined): number {
  const text = firstValue(cell);
  const parts = IPV4.exec(text);
  if (parts) {
    addresses[at] = addresses[at + 1] = 0;
    addresses[at + 2] = IPV4_MARK;
    addresses[at + 3] = (+parts[1] << 24) | (+parts[2] << 16) | (+parts[3] << 8) | +parts[4];
    return Layer3.Ipv4;
  }
  const words = ipv6WordsOf(text);
  if (!words) return Layer3.None;
  addresses.set(words, at);
  return Layer3.Ipv6;
}

/** Parsing an IPv6 address takes as long as all the rest of its row. */
const parsedIpv6 = new Map<string, Int32Array>();

function ipv6WordsOf(text: string): Int32Array | undefined {
  if (parsedIpv6.has(text)) return parsedIpv6.get(text);
  if (text.length > 60 || !/^[0-9a-f.]*:[0-9a-f:.]*$/i.test(text) || EUI_64.test(text) || !ipaddr.IPv6.isValid(text)) {
    return undefined;
  }
  if (parsedIpv6.size === REMEMBERED_ADDRESSES) parsedIpv6.clear();
  return parsedIpv6.set(text, parseNetwork(text).words).get(text);
}

function decodeOther(packet: Packet): void {
  const { source = '', destination = '', protocol = '' } = packet.row;
  const hosts = [source, destination];
  if (RADIO_PROTOCOLS.test(protocol)) unsupported(packet, 'radio frame without readable IP');
  else if (hosts.some((host) => MAC.test(host) || VENDOR_MAC.test(host))) decodeOnLink(packet, protocol);
  else if (!source || !destination) unsupported(packet, 'row without addresses');
  else if (hosts.every((host) => /^[\d.,]+$/.test(host))) malformed(packet, 'unreadable address');
  else if (!protocol || listedIpProtocol(protocol) || listedService(protocol)) unsupported(packet, NAMED_HOST);
  else unsupported(packet, 'row without addresses');
}

/** Wireshark shows MAC addresses for the link's own protocols, and also where it could read nothing above them. */
function decodeOnLink(packet: Packet, protocol: string): void {
  if (/^0x/i.test(protocol)) unsupported(packet, 'unknown EtherType');
  else if (/^IPv[46]$/i.test(protocol)) malformed(packet, 'bad IP header');
  else if (/^MACsec$/i.test(protocol)) unsupported(packet, 'encrypted MACsec');
  else packet.layer3 = Layer3.Other;
}
