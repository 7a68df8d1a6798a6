import { copyAddress, copyMac } from '../address.ts';
import { captured, consume, incomplete, Layer, limitTo, unsupported } from '../layer.ts';
import { EtherType } from '../link/ethernet.ts';
import { ARP_SENDER_MAC, DESTINATION, Layer3, SOURCE, type Packet } from '../packet.ts';

const ARP_BYTES = 28;
/** Hardware addresses of 6 bytes, protocol addresses of 4. */
const ADDRESS_SIZES = 0x0604;

export function decodeArp(packet: Packet): number {
  const { view, payloadStart: at } = packet;
  if (
    captured(packet) >= 6 &&
    (view.getUint16(at + 2) !== EtherType.Ipv4 || view.getUint16(at + 4) !== ADDRESS_SIZES)
  ) {
    return unsupported(packet, 'ARP for other than IPv4 over Ethernet');
  }
  if (captured(packet) < ARP_BYTES) return incomplete(packet, ARP_BYTES, 'incomplete ARP message');
  packet.layer3 = Layer3.Arp;
  packet.networkStart = at;
  packet.arpOperation = view.getUint16(at + 6);
  copyMac(view, at + 8, packet.macs, ARP_SENDER_MAC);
  copyAddress(view, at + 14, 4, packet.addresses, SOURCE);
  copyAddress(view, at + 24, 4, packet.addresses, DESTINATION);
  consume(packet, ARP_BYTES);
  limitTo(packet, 0);
  return Layer.Done;
}
