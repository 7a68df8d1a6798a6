import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Small enough for gzip's window, so that captures full of "encrypted" payload compress well. */
const NOISE_SIZE = 4096;
const MAX_NOISE = 65536;

export class Random {
  private readonly generator: { next(): number };
  private readonly pool: Buffer;

  constructor(seed: number) {
    // Neighbouring seeds start out alike; drawing the pool first moves them apart.
    this.generator = xoroshiro128plus(Math.imul(seed, 0x9e3779b1));
    this.pool = Buffer.alloc(NOISE_SIZE + MAX_NOISE, this.bytes(NOISE_SIZE));
  }

  /** From `low` up to, but not including, `high`. */
  between(low: number, high: number): number {
    return low + ((this.generator.next() >>> 0) / 2 ** 32) * (high - low);
  }

  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  /** Above every port for which Wireshark has a dissector. */
  highPort(): number {
    return this.integer(60002, 65535);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  /** Each order of magnitude is as likely, as with the sizes of files. */
  size(low: number, high: number): number {
    return Math.round(Math.exp(this.between(Math.log(low), Math.log(high))));
  }

  /** The wait until the next of independent events. */
  pause(mean: number): number {
    return -mean * Math.log(1 - this.between(0, 1));
  }

  jitter(value: number, share: number): number {
    return value * this.between(1 - share, 1 + share);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, key: this.between(0, 1) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  }

  text(length: number, alphabet = 'abcdefghijklmnopqrstuvwxyz0123456789'): string {
    return Array.from({ length }, () => alphabet[this.integer(0, alphabet.length - 1)]).join('');
  }

  bytes(size: number): Buffer {
    return Buffer.from(Array.from({ length: size }, () => this.integer(0, 255)));
  }

  /** Stands for encrypted or compressed payload. Shared: do not write to it. */
  noise(size: number): Buffer {
    const at = this.integer(0, NOISE_SIZE - 1);
    return size <= MAX_NOISE ? this.pool.subarray(at, at + size) : Buffer.alloc(size, this.pool);
  }
}
