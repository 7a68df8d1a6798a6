// Flows need an address at each end. Where there is no IP address, one from the reserved 100::/16 stands in.
import { formatAddress, formatMac } from '../decode/address.ts';
import type { Traffic } from './traffic.ts';

export const STAND_IN = 0x0100_0001;
export const StandIn = { Mac: 1, Fold: 2 } as const;

/** One of `StandIn`, or 0 for a real address. */
export const standInKind = (words: Int32Array, at: number): number => (words[at] === STAND_IN ? words[at + 1] : 0);

/** The address in a row of the address table, whatever its kind. */
export function addressText(words: Int32Array, row: number): string {
  const at = row * 4;
  const kind = standInKind(words, at);
  if (kind === StandIn.Mac) return formatMac(words[at + 2], words[at + 3]);
  return kind === StandIn.Fold ? 'many addresses' : formatAddress(words, at);
}

/** The address table, with the first of each fold's addresses in place of its stand-in. */
export function addressesWithSamples({ addresses, folds }: Traffic): Int32Array {
  const words = addresses.keys.slice(0, addresses.count * 4);
  for (const { address, first } of folds) words.set(first, address * 4);
  return words;
}
