// RFC 2784 and 2890, PPTP's variant (RFC 2637), NVGRE (RFC 7637) and ERSPAN (draft-foschiano-erspan).
import { captured, Layer } from '../layer.ts';
import { afterEtherType, EtherType } from '../link/ethernet.ts';
import type { Packet } from '../packet.ts';
import { enterTunnel } from './enter-tunnel.ts';

const Flag = { Checksum: 0x8000, Routing: 0x4000, Key: 0x2000, Sequence: 0x1000, Acknowledgement: 0x80 } as const;
const Type = { Erspan: 0x88be, Erspan3: 0x22eb, Wccp: 0x883e } as const;
const ERSPAN3_IP_FRAME = 2;

export function decodeGre(packet: Packet): number {
  if (captured(packet) < 4) return Layer.Done;
  const { view, bytes, payloadStart: at } = packet;
  const flags = view.getUint16(at);
  const type = view.getUint16(at + 2);
  const version = flags & 7;
  if (version > 1 || flags & Flag.Routing) return Layer.Done;
  let size = 4;
  if (flags & Flag.Checksum) size += 4;
  if (flags & Flag.Key) size += 4;
  if (flags & Flag.Sequence) size += 4;
  if (flags & Flag.Acknowledgement && version === 1) size += 4;

  if (type === Type.Erspan) {
    const isTypeTwo = flags & Flag.Sequence;
    return enterTunnel(packet, 'ERSPAN', isTypeTwo ? size + 8 : size) ? Layer.Ethernet : Layer.Done;
  }
  if (type === Type.Erspan3) {
    if (captured(packet) < size + 12) return Layer.Done;
    const last = view.getUint16(at + size + 10);
    const hasSubheader = last & 1;
    if (!enterTunnel(packet, 'ERSPAN', size + (hasSubheader ? 20 : 12))) return Layer.Done;
    return ((last >> 10) & 0x1f) === ERSPAN3_IP_FRAME ? Layer.RawIp : Layer.Ethernet;
  }
  if (type === Type.Wccp) {
    const hasRedirectHeader = bytes[at + size] >> 4 !== 4;
    return enterTunnel(packet, 'GRE', hasRedirectHeader ? size + 4 : size) ? Layer.Ipv4 : Layer.Done;
  }
  const name = version === 1 ? 'PPTP' : type === EtherType.Bridged && flags & Flag.Key ? 'NVGRE' : 'GRE';
  return enterTunnel(packet, name, size) ? afterEtherType(packet, type) : Layer.Done;
}
