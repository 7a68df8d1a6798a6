import { captured, consume, incomplete, Layer, skipHeader } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { afterEtherType, linkProtocol } from './ethernet.ts';

export const SNAP_SAPS = 0xaaaa;
const IP_SAP = 6;
/** Under these organisation codes, of RFC 1042 and 802.1H, the SNAP type is an EtherType. */
const ETHERNET_CODES = [0x000000, 0x0000f8];

/** RFC 2684, with and without the frame's checksum. */
const BRIDGING_CODE = 0x0080c2;
const BRIDGED_ETHERNET = [1, 7];

export function decodeLlc(packet: Packet): number {
  if (captured(packet) < 3) return incomplete(packet, 3, 'incomplete LLC header');
  const { view, payloadStart: at } = packet;
  const saps = view.getUint16(at);
  if (saps >> 8 === IP_SAP) return skipHeader(packet, 3, 'incomplete LLC header', Layer.Ipv4);
  if (saps !== SNAP_SAPS) return linkProtocol(packet);
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete SNAP header');
  return afterSnap(packet, 8);
}

/** The header is all there, and ends with SNAP's organisation code and type. */
export function afterSnap(packet: Packet, size: number): number {
  const code = packet.view.getInt32(packet.payloadStart + size - 6) & 0xffffff;
  const type = packet.view.getUint16(packet.payloadStart + size - 2);
  if (code === BRIDGING_CODE && BRIDGED_ETHERNET.includes(type)) {
    return skipHeader(packet, size + 2, 'incomplete SNAP header', Layer.Ethernet);
  }
  if (!ETHERNET_CODES.includes(code)) return linkProtocol(packet);
  consume(packet, size);
  return afterEtherType(packet, type);
}
