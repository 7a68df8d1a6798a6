// HyperLogLog over addresses: within about 1%, in 16 kB however many there are.
import { hashKey } from './key-index.ts';

const REGISTERS = 1 << 14;

export const createDistinctCounter = (): Uint8Array => new Uint8Array(REGISTERS);

export function countAddress(registers: Uint8Array, words: Int32Array, at: number): void {
  const register = hashKey(words, at, 1) & (REGISTERS - 1);
  const rank = Math.clz32(hashKey(words, at, 0x2545f491)) - 1;
  if (rank > registers[register]) registers[register] = rank;
}

export function estimateDistinct(registers: Uint8Array): number {
  let sum = 0;
  let empty = 0;
  for (const rank of registers) {
    sum += 2 ** -rank;
    if (rank === 0) empty++;
  }
  const estimate = (0.7213 * REGISTERS * REGISTERS) / sum;
  return Math.round(estimate < 2.5 * REGISTERS && empty > 0 ? REGISTERS * Math.log(REGISTERS / empty) : estimate);
}
