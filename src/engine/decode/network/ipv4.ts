import { IPV4_MARK } from '../address.ts';
import { captured, consume, incomplete, Layer, limitTo, malformed } from '../layer.ts';
import { DESTINATION, Fragment, Layer3, SOURCE, type Packet } from '../packet.ts';
import { AFTER_IPV4 } from './ip-protocols.ts';

const MORE_FRAGMENTS = 0x2000;
export const FRAGMENT_OFFSET = 0x1fff;

const halves = (word: number): number => (word >>> 16) + (word & 0xffff);

export function decodeIpv4(packet: Packet): number {
  if (captured(packet) < 20) return incomplete(packet, 20, 'incomplete IPv4 header');
  const { view, addresses, payloadStart: at } = packet;
  const first = view.getInt32(at);
  if (first >>> 28 !== 4) return first >>> 28 === 6 ? Layer.Ipv6 : malformed(packet, 'bad IP version');
  const size = (first >>> 22) & 0x3c;
  // Segmentation offload leaves the length for the network card to fill in.
  const length = first & 0xffff || packet.payloadLength;
  if (size < 20 || length < size) return malformed(packet, 'bad IPv4 length');

  const second = view.getInt32(at + 4);
  const third = view.getInt32(at + 8);
  const source = view.getInt32(at + 12);
  const destination = view.getInt32(at + 16);
  packet.layer3 = Layer3.Ipv4;
  packet.networkStart = at;
  packet.ipId = second >>> 16;
  packet.ttl = third >>> 24;
  packet.protocol = (third >>> 16) & 0xff;
  addresses[SOURCE] = addresses[SOURCE + 1] = addresses[DESTINATION] = addresses[DESTINATION + 1] = 0;
  addresses[SOURCE + 2] = addresses[DESTINATION + 2] = IPV4_MARK;
  addresses[SOURCE + 3] = source;
  addresses[DESTINATION + 3] = destination;
  if (captured(packet) < size) return incomplete(packet, size, 'incomplete IPv4 options');

  let sum = halves(first) + halves(second) + halves(third) + halves(source) + halves(destination);
  for (let option = 20; option < size; option += 4) sum += halves(view.getInt32(at + option));
  packet.badChecksum = halves(sum) !== 0xffff;
  // With a right checksum, a length beyond the frame means that payloads were stripped from the file.
  // With a wrong one it is damage, but decoding goes on, since Wireshark's filters see the ports too.
  const isOffloaded = (third & 0xffff) === 0;
  if (packet.badChecksum && !isOffloaded && length > packet.payloadLength) malformed(packet, 'bad IPv4 length');

  limitTo(packet, length);
  consume(packet, size);
  if (second & FRAGMENT_OFFSET) {
    packet.fragment = Fragment.Later;
    return Layer.Done;
  }
  if (second & MORE_FRAGMENTS) packet.fragment = Fragment.First;
  return AFTER_IPV4[packet.protocol];
}
