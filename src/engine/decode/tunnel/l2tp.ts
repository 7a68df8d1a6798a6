// Data messages of RFC 2661.
import { captured, Layer } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { enterLayer } from './enter-tunnel.ts';

const Flag = { Control: 0x8000, Length: 0x4000, Sequence: 0x0800, Offset: 0x0200 } as const;

export function decodeL2tp(packet: Packet): number {
  if (captured(packet) < 14) return Layer.Done;
  const { view, payloadStart: at } = packet;
  const flags = view.getUint16(at);
  if (flags & Flag.Control || (flags & 0xf) !== 2) return Layer.Done;
  let size = 6;
  if (flags & Flag.Length) size += 2;
  if (flags & Flag.Sequence) size += 4;
  if (flags & Flag.Offset) size += 2 + view.getUint16(at + size);
  return enterLayer(packet, 'L2TP', size, Layer.Ppp);
}
