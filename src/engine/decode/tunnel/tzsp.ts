import { captured, Layer } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { enterLayer } from './enter-tunnel.ts';

const Tag = { Padding: 0, End: 1 } as const;
const LAST_TYPE_WITH_A_PACKET = 1;
const ENCAPSULATIONS = new Map<number, number>([
  [1, Layer.Ethernet],
  [4, Layer.Ppp],
  [7, Layer.RawIp],
  [18, Layer.Wifi],
  [119, Layer.RadioHeader],
  [126, Layer.Radiotap],
  [127, Layer.RadioHeader],
]);

export function decodeTzsp(packet: Packet): number {
  const { view, bytes, payloadStart, payloadEnd } = packet;
  if (captured(packet) < 5 || bytes[payloadStart] !== 1 || bytes[payloadStart + 1] > LAST_TYPE_WITH_A_PACKET) {
    return Layer.Done;
  }
  const inner = ENCAPSULATIONS.get(view.getUint16(payloadStart + 2));
  let at = payloadStart + 4;
  while (at + 1 < payloadEnd && bytes[at] !== Tag.End) at += bytes[at] === Tag.Padding ? 1 : 2 + bytes[at + 1];
  return inner ? enterLayer(packet, 'TZSP', at + 1 - payloadStart, inner) : Layer.Done;
}
