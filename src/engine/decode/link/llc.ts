import { captured, consume, incomplete, Layer } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { afterEtherType, linkProtocol } from './ethernet.ts';

export const SNAP_SAPS = 0xaaaa;
const IP_SAPS = 0x0606;
/** Under these organisation codes, of RFC 1042 and 802.1H, the SNAP type is an EtherType. */
const ETHERNET_CODES = [0x000000, 0x0000f8];

export function decodeLlc(packet: Packet): number {
  if (captured(packet) < 3) return incomplete(packet, 3, 'incomplete LLC header');
  const { view, payloadStart: at } = packet;
  const saps = view.getUint16(at);
  if (saps === IP_SAPS) {
    consume(packet, 3);
    return Layer.Ipv4;
  }
  if (saps !== SNAP_SAPS) return linkProtocol(packet);
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete SNAP header');
  if (!ETHERNET_CODES.includes(view.getInt32(at + 2) & 0xffffff)) return linkProtocol(packet);
  consume(packet, 8);
  return afterEtherType(packet, view.getUint16(at + 6));
}
