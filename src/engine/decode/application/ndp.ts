// IPv6 neighbour discovery (RFC 4861). The payload starts after the first eight bytes of the ICMPv6 message.
import type { Packet } from '../packet.ts';
import { bigEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';

const Type = { RouterSolicitation: 133, RouterAdvertisement: 134, NeighbourAdvertisement: 136, Redirect: 137 } as const;
const Option = { TargetMac: 2, Prefix: 3 } as const;
const ON_LINK = 0x80;

export const isNdp = ({ icmpType }: Packet): boolean =>
  icmpType >= Type.RouterSolicitation && icmpType <= Type.Redirect;

/** Where the next whole option of this type and size starts, or -1. */
function findOption(bytes: Uint8Array, at: number, end: number, type: number, size: number): number {
  for (; at + size <= end && bytes[at + 1] > 0; at += bytes[at + 1] * 8) {
    if (bytes[at] === type && bytes[at + 1] * 8 === size) return at;
  }
  return -1;
}

function readRouterAdvertisement({ bytes, payloadStart: start, payloadEnd: end }: Packet, facts: Facts): void {
  const lifetime = bigEndian16(bytes, start - 2);
  let hasPrefix = false;
  let at = findOption(bytes, start + 8, end, Option.Prefix, 32);
  for (; at >= 0; at = findOption(bytes, at + 32, end, Option.Prefix, 32)) {
    if (!(bytes[at + 3] & ON_LINK) || bytes[at + 2] > 128) continue;
    hasPrefix = true;
    facts.routerAdvertisement(lifetime, at + 16, bytes[at + 2]);
  }
  if (!hasPrefix) facts.routerAdvertisement(lifetime, -1, 0);
}

export function readNdp(packet: Packet, _fromClient: boolean, facts: Facts): void {
  const { bytes, icmpType, payloadStart: start, payloadEnd: end } = packet;
  if (icmpType === Type.RouterAdvertisement && start + 8 <= end) readRouterAdvertisement(packet, facts);
  if (icmpType === Type.NeighbourAdvertisement && start + 16 <= end) {
    const option = findOption(bytes, start + 16, end, Option.TargetMac, 8);
    facts.neighbourAdvertisement(start, option < 0 ? -1 : option + 2);
  }
}
