import { copyMac } from '../address.ts';
import { captured, consume, incomplete, Layer, malformed, skipHeader, unsupported } from '../layer.ts';
import { DESTINATION_MAC, SOURCE_MAC, type Packet } from '../packet.ts';
import { SNAP_SAPS } from './llc.ts';

export const ENCRYPTED_WIFI = 'encrypted Wi-Fi';
export const WIFI_WITHOUT_DATA = 'Wi-Fi management or control frame';

const Flag = { ToDs: 1, FromDs: 2, Protected: 0x40, Order: 0x80 } as const;
const DATA_TYPE = 2;
const Subtype = { NoData: 0x40, Qos: 0x80 } as const;
const RADIOTAP_BAD_FCS = 0x40;
const AVS_MAGIC = 0x8021;
const PRISM_HEADER_BYTES = 144;
const SUBFRAME_HEADER_BYTES = 14;
/**
 * What may lie between the header and LLC: nothing, a driver's padding, a mesh header with or without addresses,
 * or the cipher's header of a frame that the card has decrypted.
 */
const GAPS_BEFORE_LLC = [0, 2, 4, 6, 8, 10, 12, 18];

export function decodeRadiotap(packet: Packet): number {
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete radiotap header');
  const { view, bytes, payloadStart: at } = packet;
  const size = view.getUint16(at + 2, true);
  if (size < 8) return malformed(packet, 'bad radiotap length');
  if (captured(packet) < size) return incomplete(packet, size, 'incomplete radiotap header');

  // The flags follow the presence words and, if it is present, the 8-byte timer, which is aligned.
  let flagsAt = 8;
  while (flagsAt < size && bytes[at + flagsAt - 1] & 0x80) flagsAt += 4;
  if (bytes[at + 4] & 1) flagsAt = ((flagsAt + 7) & ~7) + 8;
  const isDamaged = bytes[at + 4] & 2 && flagsAt < size && bytes[at + flagsAt] & RADIOTAP_BAD_FCS;
  consume(packet, size);
  return isDamaged ? malformed(packet, 'Wi-Fi frame with a bad checksum') : Layer.Wifi;
}

/** Prism or AVS: drivers write either under either link type. */
export function decodeRadioHeader(packet: Packet): number {
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete radio header');
  const { view, payloadStart: at } = packet;
  const size = view.getUint16(at) === AVS_MAGIC ? view.getUint16(at + 6) : PRISM_HEADER_BYTES;
  return skipHeader(packet, size, 'incomplete radio header', Layer.Wifi);
}

export function decodeWifi(packet: Packet): number {
  if (captured(packet) < 2) return incomplete(packet, 2, 'incomplete 802.11 header');
  const { view, bytes, payloadStart: at } = packet;
  // Cisco's access points send the first two bytes the other way round, which puts flags where the version is 0.
  const isSwapped = packet.tunnel === 'CAPWAP' && bytes[at] & (Flag.ToDs | Flag.FromDs);
  const kind = bytes[isSwapped ? at + 1 : at];
  const flags = bytes[isSwapped ? at : at + 1];
  if ((kind & 0xf) !== DATA_TYPE << 2 || kind & Subtype.NoData) return unsupported(packet, WIFI_WITHOUT_DATA);

  const qosAt = flags & Flag.ToDs && flags & Flag.FromDs ? 30 : 24;
  const size = qosAt + (kind & Subtype.Qos ? (flags & Flag.Order ? 6 : 2) : 0);
  if (captured(packet) < size) return incomplete(packet, size, 'incomplete 802.11 header');
  const sourceAt = flags & Flag.FromDs ? (flags & Flag.ToDs ? 24 : 16) : 10;
  copyMac(view, at + (flags & Flag.ToDs ? 16 : 4), packet.macs, DESTINATION_MAC);
  copyMac(view, at + sourceAt, packet.macs, SOURCE_MAC);
  packet.hasSourceMac = packet.hasDestinationMac = true;
  consume(packet, size);

  for (const gap of GAPS_BEFORE_LLC) {
    if (!hasSnapAt(packet, gap)) continue;
    consume(packet, gap);
    return Layer.Llc;
  }
  if (flags & Flag.Protected) return unsupported(packet, ENCRYPTED_WIFI);
  if (bytes[at + 22] & 0xf) return unsupported(packet, 'later fragment of a Wi-Fi frame');
  if (kind & Subtype.Qos && bytes[at + qosAt] & 0x80) return enterFirstSubframe(packet);
  return Layer.Llc;
}

const hasSnapAt = (packet: Packet, gap: number): boolean =>
  captured(packet) >= gap + 8 && packet.view.getInt32(packet.payloadStart + gap) === ((SNAP_SAPS << 16) | 0x0300);

/** An aggregate holds several packets. A frame is one packet here, so the first stands for it. */
function enterFirstSubframe(packet: Packet): number {
  if (hasSnapAt(packet, 2 + SUBFRAME_HEADER_BYTES)) consume(packet, 2);
  if (captured(packet) < SUBFRAME_HEADER_BYTES) return incomplete(packet, SUBFRAME_HEADER_BYTES, 'incomplete A-MSDU');
  copyMac(packet.view, packet.payloadStart, packet.macs, DESTINATION_MAC);
  copyMac(packet.view, packet.payloadStart + 6, packet.macs, SOURCE_MAC);
  consume(packet, SUBFRAME_HEADER_BYTES);
  return Layer.Llc;
}
