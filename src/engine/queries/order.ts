// Sorts rows by radix: with a million of them, a comparison sort takes over a second.
import type { Mask } from './mask.ts';

/** A sort key as columns of 32-bit words, the least significant first. */
export type SortKey = Uint32Array[];

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const WORD = 2 ** 32;

/** Values that differ by less than `precision` keep their order. */
export function numberKey(rows: number, valueOf: (row: number) => number, precision = 1): SortKey {
  const values = new Float64Array(rows);
  let least = Infinity;
  for (let row = 0; row < rows; row++) {
    values[row] = valueOf(row);
    if (values[row] < least) least = values[row];
  }
  const [low, high] = [new Uint32Array(rows), new Uint32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const steps = Math.floor((values[row] - least) / precision + 0.5);
    low[row] = steps;
    if (steps >= WORD) high[row] = Math.min(steps / WORD, WORD - 1);
  }
  return [low, high];
}

export function addressKey(words: Int32Array, addresses: Int32Array): SortKey {
  return [3, 2, 1, 0].map((word) => {
    const column = new Uint32Array(addresses.length);
    for (let row = 0; row < column.length; row++) column[row] = words[addresses[row] * 4 + word];
    return column;
  });
}

/** Alphabetical, with empty texts last. */
export function textKey(rows: number, textOf: (row: number) => string): SortKey {
  const sorted = [...new Set(Array.from({ length: rows }, (_, row) => textOf(row).toLowerCase()))].sort();
  const ranks = new Map(sorted.map((text, rank) => [text, text ? rank : sorted.length]));
  return numberKey(rows, (row) => ranks.get(textOf(row).toLowerCase())!);
}

/** The rows in ascending order. Equal rows keep the order of the table. */
export function orderBy(key: SortKey): Uint32Array {
  const rows = key[0].length;
  let [order, spareOrder] = [new Uint32Array(rows), new Uint32Array(rows)];
  let [words, spareWords] = [new Uint32Array(rows), new Uint32Array(rows)];
  for (let row = 0; row < rows; row++) order[row] = row;
  for (const column of key) {
    const varying = varyingBits(column);
    if (!varying) continue;
    for (let at = 0; at < rows; at++) words[at] = column[order[at]];
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      if (!((varying >>> shift) & DIGIT_MASK)) continue;
      distribute(words, order, shift, spareWords, spareOrder);
      [order, spareOrder, words, spareWords] = [spareOrder, order, spareWords, words];
    }
  }
  return order;
}

function varyingBits(column: Uint32Array): number {
  let bits = 0;
  for (let row = 1; row < column.length; row++) bits |= column[row] ^ column[0];
  return bits;
}

function distribute(
  words: Uint32Array,
  order: Uint32Array,
  shift: number,
  toWords: Uint32Array,
  toOrder: Uint32Array,
): void {
  const starts = new Uint32Array(DIGIT_MASK + 2);
  for (let at = 0; at < words.length; at++) starts[((words[at] >>> shift) & DIGIT_MASK) + 1]++;
  for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
  for (let at = 0; at < words.length; at++) {
    const to = starts[(words[at] >>> shift) & DIGIT_MASK]++;
    toWords[to] = words[at];
    toOrder[to] = order[at];
  }
}

export function selectRows(order: Uint32Array, mask: Mask): Uint32Array {
  const rows = new Uint32Array(order.length);
  let count = 0;
  for (let at = 0; at < order.length; at++) if (mask[order[at]]) rows[count++] = order[at];
  return rows.slice(0, count);
}
