import { formatCount, plural } from '../../shared/format.ts';

/** "77 hosts", or "3 of 77 hosts". */
export const countHint = (matching: number | null, all: number, noun: string): string =>
  (matching === null || matching === all ? '' : `${formatCount(matching)} of `) + plural(all, noun);
