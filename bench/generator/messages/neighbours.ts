// Whole frames of IPv6 neighbour discovery.
import { hex, join, u16, u32, zeros } from '../wire/bytes.ts';
import { icmp } from '../wire/frames.ts';
import { formatIp, group, type Host } from '../wire/host.ts';

export const ALL_NODES = group('ff02::1');
const Advertised = { Router: 0x80, Solicited: 0x40, Override: 0x20 } as const;

export function neighbourSolicitation(from: Host, target: Host): Buffer {
  const solicited = group(formatIp(join(hex('ff02 0000 0000 0000 0000 0001 ff'), target.ip.subarray(13))));
  return icmp(from, solicited, 135, 0, join(zeros(4), target.ip, 1, 1, from.mac));
}

export function neighbourAdvertisement(from: Host, to: Host, isRouter: boolean): Buffer {
  const flags =
    Advertised.Override | (isRouter ? Advertised.Router : 0) | (to === ALL_NODES ? 0 : Advertised.Solicited);
  return icmp(from, to, 136, 0, join(flags, zeros(3), from.ip, 2, 1, from.mac));
}

export function routerAdvertisement(router: Host, prefix: Buffer): Buffer {
  const prefixOption = join(3, 4, 64, 0xc0, u32(86400), u32(14400), zeros(4), prefix, zeros(8));
  return icmp(router.linkLocal(), ALL_NODES, 134, 0, join(64, 0, u16(1800), zeros(8), prefixOption, 1, 1, router.mac));
}
