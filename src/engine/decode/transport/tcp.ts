import { captured, incomplete, Layer, limitTo, malformed } from '../layer.ts';
import { Fragment, type Packet } from '../packet.ts';

export function decodeTcp(packet: Packet): number {
  if (captured(packet) < 20) {
    // Scanners split the header over fragments to slip past filters; the packet is as it was meant to be.
    const isSplit = packet.fragment === Fragment.First && packet.payloadLength < 20;
    return isSplit ? Layer.Done : incomplete(packet, 20, 'incomplete TCP header');
  }
  const { view, bytes, payloadStart: at } = packet;
  const size = (bytes[at + 12] >> 4) * 4;
  packet.hasTransport = true;
  packet.transportStart = at;
  packet.sourcePort = view.getUint16(at);
  packet.destinationPort = view.getUint16(at + 2);
  // Wireshark's filters still see the ports of a bad header, and its flags unless it claims to end before them.
  packet.tcpFlags = size < 20 ? 0 : bytes[at + 13];
  if (size < 20 || (size > packet.payloadLength && packet.fragment === Fragment.No)) {
    limitTo(packet, 0);
    return malformed(packet, 'bad TCP header length');
  }
  // Options that the snap length cut are no loss.
  packet.payloadStart = Math.min(at + size, packet.payloadEnd);
  packet.payloadLength = Math.max(packet.payloadLength - size, 0);
  return Layer.Done;
}
