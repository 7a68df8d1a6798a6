import type { Traffic } from '../traffic/traffic.ts';

/** Fewer frames than this cannot show that a sender's checksums are always wrong. */
const HABIT = 3;

export interface Damage {
  /** 1 for paths that only damaged frames took. Their addresses may be garbage. */
  isDamagedPath: Uint8Array;
  /** Frames with a wrong checksum that offloading does not explain. */
  badChecksums: number;
  offloadedChecksums: number;
}

/** Checksum offloading makes most of a sender's frames look wrong; damage strikes a few of anyone's. */
export function assessDamage({ paths, macs, addresses }: Traffic): Damage {
  const byMac = new Float64Array(macs.count * 2);
  const byAddress = new Float64Array(addresses.count * 2);
  for (let path = 1; path < paths.count; path++) {
    byMac[2 * paths.sourceMac[path]] += paths.packets[path];
    byMac[2 * paths.sourceMac[path] + 1] += paths.badChecksums[path];
    byAddress[2 * paths.source[path]] += paths.packets[path];
    byAddress[2 * paths.source[path] + 1] += paths.badChecksums[path];
  }
  const isHabit = (counts: Float64Array, row: number, least: number): boolean =>
    counts[2 * row + 1] >= least && counts[2 * row + 1] * 2 >= counts[2 * row];
  // A capture too small to show a habit is taken as it is.
  const least = paths.count <= 2 * HABIT ? 1 : HABIT;

  const damage = { isDamagedPath: new Uint8Array(paths.count), badChecksums: 0, offloadedChecksums: 0 };
  damage.isDamagedPath[0] = 1;
  for (let path = 1; path < paths.count; path++) {
    let bad = paths.badChecksums[path];
    if (bad > 0 && (isHabit(byMac, paths.sourceMac[path], least) || isHabit(byAddress, paths.source[path], least))) {
      damage.offloadedChecksums += bad;
      bad = 0;
    }
    damage.badChecksums += bad;
    if (bad + paths.malformed[path] === paths.packets[path]) damage.isDamagedPath[path] = 1;
  }
  return damage;
}
