// The numbers are those of https://www.tcpdump.org/linktypes.html
import { PACKET_LIST } from '../capture/frame.ts';
import { Layer } from './layer.ts';

const DECODED: [name: string, layer: number, ...linkTypes: number[]][] = [
  ['Ethernet', Layer.Ethernet, 1],
  ['Ethernet with a Marvell switch tag', Layer.Ethernet, 285],
  ['Loopback', Layer.Loopback, 0, 108],
  ['PPP', Layer.Ppp, 9, 50],
  ['PPPoE', Layer.Pppoe, 51],
  ['Raw IP', Layer.RawIp, 12, 14, 101, 228, 229],
  ['LLC', Layer.Llc, 11, 100, 106],
  ['Cisco HDLC', Layer.CiscoHdlc, 104, 112],
  ['802.11', Layer.Wifi, 105],
  ['Linux cooked (SLL)', Layer.Sll, 113],
  ['Linux cooked (SLL2)', Layer.Sll2, 276],
  ['pflog', Layer.Pflog, 117],
  ['802.11 with Prism or AVS header', Layer.RadioHeader, 119, 163],
  ['802.11 with radiotap', Layer.Radiotap, 127],
  ['pktap', Layer.Pktap, 149, 258],
  ['PPI', Layer.Ppi, 192],
  ['MPLS', Layer.Mpls, 219],
  ['NFLOG', Layer.Nflog, 239],
  ['FDDI', Layer.Fddi, 10],
  ['Frame Relay', Layer.FrameRelay, 107],
];

/** Link types that put a fixed number of bytes, with nothing in them about the hosts, before a known layer. */
export const LINK_PREFIXES = new Map<number, [name: string, bytes: number, layer: number]>([
  [109, ['IPsec interface (enc)', 12, Layer.RawIp]],
  [204, ['PPP with direction', 1, Layer.Ppp]],
  [205, ['Cisco HDLC with direction', 1, Layer.CiscoHdlc]],
  [240, ['netANALYZER', 4, Layer.Ethernet]],
  [241, ['netANALYZER', 12, Layer.Ethernet]],
  [274, ['Ethernet with preamble', 8, Layer.Ethernet]],
  [282, ['Ethernet with a Broadcom switch tag', 4, Layer.Ethernet]],
]);
for (const [linkType, [name]] of LINK_PREFIXES) DECODED.push([name, Layer.LinkPrefix, linkType]);

const AT_THE_GATEWAY = "Capture on the Ethernet or Wi-Fi side of the devices' hub or gateway instead.";

const WITHOUT_IP: [name: string, advice: string, ...linkTypes: number[]][] = [
  ['USB', 'Capture on a network interface instead.', 186, 189, 220, 249, 266, 288, 293, 294, 295],
  ['Bluetooth', AT_THE_GATEWAY, 187, 201, 251, 254, 255, 256, 272],
  ['IEEE 802.15.4 (Zigbee, Thread)', AT_THE_GATEWAY, 191, 195, 215, 230, 283],
  ['Z-Wave', AT_THE_GATEWAY, 261, 262, 287],
  ['LoRa', AT_THE_GATEWAY, 270],
  ['CAN bus', AT_THE_GATEWAY, 190, 227],
  ['BACnet MS/TP', AT_THE_GATEWAY, 165],
];

const FIRST_LAYERS = new Uint8Array(512);
const NAMES = new Map<number, string>([[PACKET_LIST, 'Packet list']]);
for (const [name, layer, ...linkTypes] of DECODED) {
  for (const linkType of linkTypes) {
    FIRST_LAYERS[linkType] = layer;
    NAMES.set(linkType, name);
  }
}
for (const [name, , ...linkTypes] of WITHOUT_IP) for (const linkType of linkTypes) NAMES.set(linkType, name);

/** `Layer.Done` for a link type that is not decoded. */
export const firstLayer = (linkType: number): number =>
  linkType >= 0 && linkType < FIRST_LAYERS.length ? FIRST_LAYERS[linkType] : Layer.Done;

export const linkTypeName = (linkType: number): string => NAMES.get(linkType) ?? `Link type ${linkType}`;

export const UNKNOWN_LINK_TYPE = 'unknown link type';

/** The reason given for each frame of a link type that is not decoded. */
export const undecodedLinkReason = (linkType: number): string => NAMES.get(linkType) ?? UNKNOWN_LINK_TYPE;

/** What to do about frames with that reason, if it is a link that carries no IP. */
export const adviceForLink = (reason: string): string | undefined => WITHOUT_IP.find(([name]) => name === reason)?.[1];

const DIRECTION_BYTES: Record<number, number | undefined> = { 201: 4, 204: 1, 254: 4 };

/** What a record's length includes to tell its direction. That was never sent, and Wireshark does not count it. */
export const directionBytes = (linkType: number): number => DIRECTION_BYTES[linkType] ?? 0;
