import { captured, consume, incomplete, Layer, skipHeader } from '../layer.ts';
import type { Packet } from '../packet.ts';
import { afterEtherType, linkProtocol } from './ethernet.ts';
import { afterSnap } from './llc.ts';

const UNNUMBERED_INFORMATION = 3;
const Nlpid = { PaddedSnap: 0x0080, Ipv6: 0x8e, Ipv4: 0xcc } as const;

/** Its addresses are left out, since systems differ in the order of their bits. */
export const decodeFddi = (packet: Packet): number => skipHeader(packet, 13, 'incomplete FDDI header', Layer.Llc);

/** RFC 2427, or Cisco's form with an EtherType after the address. */
export function decodeFrameRelay(packet: Packet): number {
  if (captured(packet) < 10) return incomplete(packet, 10, 'incomplete Frame Relay header');
  const { view, bytes, payloadStart: at } = packet;
  const isStandard = bytes[at + 2] === UNNUMBERED_INFORMATION;
  if (isStandard && view.getUint16(at + 3) === Nlpid.PaddedSnap) return afterSnap(packet, 10);
  consume(packet, 4);
  if (!isStandard) return afterEtherType(packet, view.getUint16(at + 2));
  return bytes[at + 3] === Nlpid.Ipv4 || bytes[at + 3] === Nlpid.Ipv6 ? Layer.RawIp : linkProtocol(packet);
}
