import { copyMac } from '../address.ts';
import { captured, consume, incomplete, Layer, limitTo, unsupported } from '../layer.ts';
import { DESTINATION_MAC, Layer3, SOURCE_MAC, type Packet } from '../packet.ts';

export const EtherType = { Ipv4: 0x0800, Arp: 0x0806, Ipv6: 0x86dd, Bridged: 0x6558, Goose: 0x88b8 } as const;

export const Tag = {
  Trill: 0x22f3,
  Macsec: 0x88e5,
  Backbone: 0x88e7,
  FabricPath: 0x8903,
  CiscoMetadata: 0x8909,
  VirtualNetwork: 0x8926,
  Hsr: 0x892f,
  PortExtension: 0x893f,
  AristaTime: 0xd28b,
  MarvellSwitch: 0xdada,
  Redundancy: 0xf1c1,
} as const;
const TAGS = new Set<number>(Object.values(Tag));
const LARGEST_LENGTH_FIELD = 1500;

/** Protocols that live on the link alone. */
export const LINK_PROTOCOLS = new Map([
  [0x0842, 'Wake-on-LAN'],
  [0x22f0, 'AVTP'],
  [0x6002, 'MOP'],
  [0x8035, 'RARP'],
  [0x809b, 'AppleTalk'],
  [0x80f3, 'AARP'],
  [0x8137, 'IPX'],
  [0x8808, 'Flow control'],
  [0x8809, 'LACP'],
  [0x8863, 'PPPoE discovery'],
  [0x886c, 'Broadcom link control'],
  [0x886d, 'Intel teaming probe'],
  [0x888e, 'EAPOL'],
  [0x8892, 'PROFINET'],
  [0x8899, 'Realtek loop detection'],
  [0x88a4, 'EtherCAT'],
  [0x88ab, 'POWERLINK'],
  [EtherType.Goose, 'GOOSE'],
  [0x88b9, 'GSE'],
  [0x88ba, 'Sampled values'],
  [0x88cc, 'LLDP'],
  [0x88cd, 'SERCOS'],
  [0x88d9, 'LLTD'],
  [0x88e1, 'HomePlug'],
  [0x88e3, 'MRP'],
  [0x88f7, 'PTP'],
  [0x88fb, 'PRP'],
  [0x8902, 'CFM'],
  [0x890d, 'TDLS'],
  [0x8912, 'HomePlug'],
  [0x893a, 'IEEE 1905'],
  [0x9000, 'Loop test'],
]);

/** Those of them that carry commands or measurements, which are not read. Their senders still count as devices. */
const FIELD_BUSES = [0x8892, 0x88a4, 0x88ab, 0x88b9, 0x88ba, 0x88cd];

export function decodeEthernet(packet: Packet): number {
  if (captured(packet) < 14) return incomplete(packet, 14, 'incomplete Ethernet header');
  const { view, payloadStart: at } = packet;
  copyMac(view, at, packet.macs, DESTINATION_MAC);
  copyMac(view, at + 6, packet.macs, SOURCE_MAC);
  packet.hasSourceMac = packet.hasDestinationMac = true;
  consume(packet, 14);
  return afterEtherType(packet, view.getUint16(at + 12));
}

export function decodeVlan(packet: Packet): number {
  if (captured(packet) < 4) return incomplete(packet, 4, 'incomplete VLAN tag');
  const { view, payloadStart: at } = packet;
  packet.vlan = view.getUint16(at) & 0xfff;
  consume(packet, 4);
  return afterEtherType(packet, view.getUint16(at + 2));
}

export function afterEtherType(packet: Packet, type: number): number {
  packet.etherType = type;
  return type === EtherType.Ipv4 ? Layer.Ipv4 : afterRarerType(packet, type);
}

function afterRarerType(packet: Packet, type: number): number {
  switch (type) {
    case EtherType.Ipv6:
      return Layer.Ipv6;
    case EtherType.Arp:
      return Layer.Arp;
    case 0x8100:
    case 0x88a8:
    case 0x9100:
    case 0x9200:
      return Layer.Vlan;
    case 0x8847:
    case 0x8848:
      return Layer.Mpls;
    case 0x8864:
      return Layer.Pppoe;
    case 0x880b:
      return Layer.Ppp;
    case 0x8870:
      return Layer.Llc;
    case EtherType.Bridged:
      return Layer.Ethernet;
    case 0x894f:
      return Layer.Nsh;
  }
  if (type <= LARGEST_LENGTH_FIELD) {
    packet.etherType = 0;
    limitTo(packet, Math.min(type, packet.payloadLength));
    return Layer.Llc;
  }
  if (TAGS.has(type)) return Layer.FrameTag;
  if (!LINK_PROTOCOLS.has(type)) return unsupported(packet, 'unknown EtherType');
  if (FIELD_BUSES.includes(type)) unsupported(packet, LINK_PROTOCOLS.get(type)!);
  return linkProtocol(packet);
}

/** The rest is a known protocol that has no network addresses. */
export function linkProtocol(packet: Packet): number {
  packet.layer3 = Layer3.Other;
  packet.networkStart = packet.payloadStart;
  return Layer.Done;
}
