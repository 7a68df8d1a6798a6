// Headers that switches, fabrics and redundant rings put before the real type or frame. None tells about the hosts.
import { captured, consume, incomplete, Layer, skipHeader, unsupported } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { afterEtherType, Tag } from './ethernet.ts';

const CUT = 'incomplete frame tag';
const Macsec = { HasChannelId: 0x20, EncryptedOrChanged: 0x0c } as const;
/** By the "next protocol" of NSH (RFC 8300) and of VXLAN's generic protocol extension, which share its values. */
export const NEXT_PROTOCOLS: number[] = [Layer.Done, Layer.Ipv4, Layer.Ipv6, Layer.Ethernet, Layer.Nsh, Layer.Mpls];

export function decodeFrameTag(packet: Packet): number {
  if (captured(packet) < 4) return incomplete(packet, 4, CUT);
  const { view, bytes, payloadStart: at } = packet;
  switch (packet.etherType) {
    case Tag.FabricPath:
      return skipHeader(packet, 2, CUT, Layer.Ethernet);
    case Tag.Backbone:
      return skipHeader(packet, 4, CUT, Layer.Ethernet);
    case Tag.Trill:
      return skipHeader(packet, 6 + ((view.getUint16(at) >> 6) & 0x1f) * 4, CUT, Layer.Ethernet);
    case Tag.Macsec:
      if (bytes[at] & Macsec.EncryptedOrChanged) return unsupported(packet, 'encrypted MACsec');
      return afterTag(packet, bytes[at] & Macsec.HasChannelId ? 16 : 8);
    case Tag.AristaTime:
      // The low bits of the version tell a stamp of 48 bits from one of 64.
      return afterTag(packet, bytes[at + 3] & 0x20 ? 12 : 14);
    case Tag.CiscoMetadata:
    case Tag.PortExtension:
    case Tag.MarvellSwitch:
      return afterTag(packet, 8);
    default:
      return afterTag(packet, 6);
  }
}

/** The tag's last two bytes are the next EtherType. */
function afterTag(packet: Packet, size: number): number {
  if (captured(packet) < size) return incomplete(packet, size, CUT);
  consume(packet, size);
  return afterEtherType(packet, packet.view.getUint16(packet.payloadStart - 2));
}

export function decodeNsh(packet: Packet): number {
  if (captured(packet) < 8) return incomplete(packet, 8, 'incomplete NSH header');
  const { bytes, payloadStart: at } = packet;
  const size = (bytes[at + 1] & 0x3f) * 4;
  const next = NEXT_PROTOCOLS[bytes[at + 3]];
  if (!next || size < 8) return unsupported(packet, 'unknown NSH payload');
  return skipHeader(packet, size, 'incomplete NSH header', next);
}
