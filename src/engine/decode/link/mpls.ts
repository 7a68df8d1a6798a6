import { captured, consume, incomplete, Layer, unsupported } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { EtherType } from './ethernet.ts';

const PSEUDOWIRE_TYPES: number[] = [EtherType.Ipv4, EtherType.Ipv6, EtherType.Arp, 0x8100, 0x88a8];
/** RFC 4385. */
const ASSOCIATED_CHANNEL = 1;
const IP_CHANNELS = [0x21, 0x57];

/** MPLS does not say what it carries, so the first bytes after the last label have to (RFC 4928). */
export function decodeMpls(packet: Packet): number {
  if (captured(packet) < 5) return incomplete(packet, 5, 'incomplete MPLS label');
  const { bytes, view } = packet;
  const isLastLabel = bytes[packet.payloadStart + 2] & 1;
  consume(packet, 4);
  if (!isLastLabel) return Layer.Mpls;

  const at = packet.payloadStart;
  const version = bytes[at] >> 4;
  if (version === 4 || version === 6) return Layer.RawIp;
  if (version === ASSOCIATED_CHANNEL && captured(packet) >= 4 && IP_CHANNELS.includes(view.getUint16(at + 2))) {
    consume(packet, 4);
    return Layer.RawIp;
  }
  const hasControlWord = version === 0 && captured(packet) >= 18;
  if (hasControlWord && PSEUDOWIRE_TYPES.includes(view.getUint16(at + 16))) consume(packet, 4);
  else if (captured(packet) >= 14 && PSEUDOWIRE_TYPES.includes(view.getUint16(at + 12))) return Layer.Ethernet;
  else if (hasControlWord) consume(packet, 4);
  else return unsupported(packet, 'unknown MPLS payload');
  return Layer.Ethernet;
}
