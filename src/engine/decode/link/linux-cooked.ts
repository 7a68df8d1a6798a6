import { copyMac } from '../address.ts';
import { captured, consume, incomplete, Layer, unsupported } from '../layer.ts';
import { SOURCE_MAC, type Packet } from '../packet.ts';
import { afterEtherType } from './ethernet.ts';

const Hardware = { Ethernet: 1, Radiotap: 803, Netlink: 824 } as const;
const Protocol = { Ethernet: 3, Llc: 4, Ppp: 7, FirstEtherType: 0x600 } as const;

export function decodeSll(packet: Packet): number {
  if (captured(packet) < 16) return incomplete(packet, 16, 'incomplete Linux cooked header');
  const { view, payloadStart: at } = packet;
  consume(packet, 16);
  return afterHeader(packet, view.getUint16(at + 2), view.getUint16(at + 4), at + 6, view.getUint16(at + 14));
}

export function decodeSll2(packet: Packet): number {
  if (captured(packet) < 20) return incomplete(packet, 20, 'incomplete Linux cooked header');
  const { view, payloadStart: at } = packet;
  consume(packet, 20);
  return afterHeader(packet, view.getUint16(at + 8), view.getUint8(at + 11), at + 12, view.getUint16(at));
}

function afterHeader(
  packet: Packet,
  hardware: number,
  addressSize: number,
  addressAt: number,
  protocol: number,
): number {
  if (hardware === Hardware.Radiotap) return Layer.Radiotap;
  if (hardware === Hardware.Netlink) return unsupported(packet, 'Netlink');
  if (hardware === Hardware.Ethernet && addressSize === 6) {
    copyMac(packet.view, addressAt, packet.macs, SOURCE_MAC);
    packet.hasSourceMac = true;
  }
  if (protocol >= Protocol.FirstEtherType) return afterEtherType(packet, protocol);
  if (protocol === Protocol.Llc) return Layer.Llc;
  if (protocol === Protocol.Ppp) return Layer.Ppp;
  return protocol === Protocol.Ethernet ? Layer.Ethernet : unsupported(packet, 'unknown Linux cooked protocol');
}
