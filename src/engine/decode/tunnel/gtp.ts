// 3GPP TS 29.281.
import { captured, Layer } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { enterLayer } from './enter-tunnel.ts';

const VERSION_ONE = 3;
const USER_DATA = 0xff;
const Flag = { AnyOption: 7, Extension: 4 } as const;

export function decodeGtp(packet: Packet): number {
  const { bytes, payloadStart: at } = packet;
  const available = captured(packet);
  if (available < 12 || bytes[at] >> 4 !== VERSION_ONE || bytes[at + 1] !== USER_DATA) return Layer.Done;
  let size = bytes[at] & Flag.AnyOption ? 12 : 8;
  // Each extension gives its length first and the type of the next one last.
  while (bytes[at] & Flag.Extension && size < available && bytes[at + size - 1] !== 0) {
    if (bytes[at + size] === 0) return Layer.Done;
    size += bytes[at + size] * 4;
  }
  // Nothing in the header tells 5G's Ethernet sessions from those of IP.
  const version = bytes[at + size] >> 4;
  return enterLayer(packet, 'GTP-U', size, version === 4 || version === 6 ? Layer.RawIp : Layer.Ethernet);
}
