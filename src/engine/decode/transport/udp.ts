import { captured, consume, incomplete, Layer, limitTo } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { isTeredoData } from '../tunnel/teredo.ts';

export const VXLAN_GPE_PORT = 4790;

/** Tunnels whose servers answer from their port, and those that only ever send to it. */
const BY_EITHER_PORT = { 1701: Layer.L2tp, 2152: Layer.Gtp, 3544: Layer.Teredo, 5247: Layer.Capwap, 37008: Layer.Tzsp };
const BY_DESTINATION_PORT = {
  4341: Layer.Lisp,
  4754: Layer.Gre,
  4789: Layer.Vxlan,
  [VXLAN_GPE_PORT]: Layer.Vxlan,
  6081: Layer.Geneve,
  6635: Layer.MplsTunnel,
  8472: Layer.Vxlan,
};
const FROM_PORT = Object.assign(new Uint8Array(65_536), BY_EITHER_PORT);
const TO_PORT = Object.assign(new Uint8Array(65_536), BY_EITHER_PORT, BY_DESTINATION_PORT);

export function decodeUdp(packet: Packet): number {
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete UDP header');
  const { view, payloadStart: at } = packet;
  const sourcePort = view.getUint16(at);
  const destinationPort = view.getUint16(at + 2);
  const length = view.getUint16(at + 4);
  packet.hasTransport = true;
  packet.transportStart = at;
  packet.sourcePort = sourcePort;
  packet.destinationPort = destinationPort;
  // Jumbograms, first fragments and careless flood tools give other lengths; IP's then stands.
  if (length >= 8 && length < packet.payloadLength) limitTo(packet, length);
  consume(packet, 8);
  return TO_PORT[destinationPort] || FROM_PORT[sourcePort] || (isTeredoData(packet) ? Layer.Teredo : Layer.Done);
}
