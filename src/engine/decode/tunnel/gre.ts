// RFC 1701, 2784 and 2890, PPTP's variant (RFC 2637), NVGRE (RFC 7637) and ERSPAN (draft-foschiano-erspan).
import { captured, Layer, unsupported } from '../layer.ts';
import { afterEtherType, EtherType, Tag } from '../link/ethernet.ts';
import type { Packet } from '../packet.ts';
import { enterLayer, enterTunnel } from './enter-tunnel.ts';

const Flag = { Checksum: 0x8000, Routing: 0x4000, Key: 0x2000, Sequence: 0x1000, Acknowledgement: 0x80 } as const;
const Type = { Erspan: 0x88be, Erspan3: 0x22eb, Wccp: 0x883e, FirstAruba: 0x8200, LastAruba: 0x8370 } as const;
const ErspanVersion = { Two: 1, Three: 2 } as const;
/** By ERSPAN III's frame type. */
const ERSPAN_LAYERS: number[] = [Layer.Ethernet, Layer.Done, Layer.RawIp];
const CISCO_METADATA_BYTES = 8;

export function decodeGre(packet: Packet): number {
  if (captured(packet) < 4) return Layer.Done;
  const { view, bytes, payloadStart: at } = packet;
  const flags = view.getUint16(at);
  const type = view.getUint16(at + 2);
  const version = flags & 7;
  const size = headerSize(packet, flags);
  if (version > 1 || size >= captured(packet)) return Layer.Done;

  // ERSPAN I has neither a sequence number nor a header of its own.
  if (type === Type.Erspan && !(flags & Flag.Sequence)) return enterLayer(packet, 'ERSPAN', size, Layer.Ethernet);
  if (type === Type.Erspan || type === Type.Erspan3) return enterErspan(packet, size);
  if (type === Type.Wccp) {
    const hasRedirectHeader = bytes[at + size] >> 4 !== 4;
    return enterLayer(packet, 'GRE', hasRedirectHeader ? size + 4 : size, Layer.Ipv4);
  }
  if (type >= Type.FirstAruba && type <= Type.LastAruba && (type & 0xf) === 0) {
    return enterLayer(packet, 'Aruba GRE', size, Layer.Wifi);
  }
  if (type === Tag.CiscoMetadata) {
    // Here the next type comes first, not last as on Ethernet.
    return enterTunnel(packet, 'GRE', size + CISCO_METADATA_BYTES)
      ? afterEtherType(packet, view.getUint16(at + size))
      : Layer.Done;
  }
  const name = version === 1 ? 'PPTP' : type === EtherType.Bridged && flags & Flag.Key ? 'NVGRE' : 'GRE';
  return enterTunnel(packet, name, size) ? afterEtherType(packet, type) : Layer.Done;
}

function headerSize(packet: Packet, flags: number): number {
  let size = 4;
  if (flags & (Flag.Checksum | Flag.Routing)) size += 4;
  if (flags & Flag.Key) size += 4;
  if (flags & Flag.Sequence) size += 4;
  if (flags & Flag.Acknowledgement && (flags & 7) === 1) size += 4;
  // Each entry of a source route gives its length in its fourth byte, and the last is empty.
  for (let route = flags & Flag.Routing; route > 0; size += 4 + route) {
    route = size + 4 <= captured(packet) ? packet.bytes[packet.payloadStart + size + 3] : 0;
  }
  return size;
}

/** The header's own version counts: switches send either under either GRE type. */
function enterErspan(packet: Packet, greSize: number): number {
  if (captured(packet) < greSize + 12) return Layer.Done;
  const at = packet.payloadStart + greSize;
  const version = packet.bytes[at] >> 4;
  if (version === ErspanVersion.Two) return enterLayer(packet, 'ERSPAN', greSize + 8, Layer.Ethernet);
  const last = packet.view.getUint16(at + 10);
  const inner = version === ErspanVersion.Three && ERSPAN_LAYERS[(last >> 10) & 0x1f];
  if (!inner) return unsupported(packet, 'unknown ERSPAN version or frame type');
  const hasSubheader = last & 1;
  return enterLayer(packet, 'ERSPAN', greSize + (hasSubheader ? 20 : 12), inner);
}
