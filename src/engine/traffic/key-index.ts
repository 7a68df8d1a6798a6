import { enlarged, INITIAL_ROWS } from './table.ts';

// Random, so that no capture can be made to collide. Rows are numbered by arrival and do not depend on it.
const SEED = (Math.random() * 2 ** 30) | 0;

const ROW_BITS = 24;
const ROW_MASK = (1 << ROW_BITS) - 1;

/** Numbers keys of four 32-bit words in order of arrival, by open addressing. */
export class KeyIndex {
  count = 0;
  /** Four words a row. */
  keys = new Int32Array(INITIAL_ROWS * 4);
  /** Row + 1, or 0 for empty. The bits above it are from the key's hash, and spare a look at most other keys. */
  private slots = new Int32Array(INITIAL_ROWS * 2);
  private readonly scratch = new Int32Array(4);
  /** Those bits for the key that was last looked for. */
  private tag = 0;

  /** The row of the key at `words[at]`, or -1. */
  find(words: Int32Array, at: number): number {
    return (this.slots[this.slotOf(words, at)] & ROW_MASK) - 1;
  }

  /** As `find`, without hashing if the key is in the row that is likeliest. */
  findLikely(row: number, words: Int32Array, at: number): number {
    return this.holds(row, words, at) ? row : this.find(words, at);
  }

  /** The key's row, which is `count - 1` if it is new. */
  intern(words: Int32Array, at: number): number {
    const slot = this.slotOf(words, at);
    const known = this.slots[slot] & ROW_MASK;
    return known === 0 ? this.insert(slot, words, at) : known - 1;
  }

  findWords(a: number, b: number, c: number, d: number): number {
    return this.find(this.gather(a, b, c, d), 0);
  }

  internWords(a: number, b: number, c: number, d: number): number {
    return this.intern(this.gather(a, b, c, d), 0);
  }

  /** Whether the key was new. */
  add(a: number, b: number, c: number, d: number): boolean {
    const before = this.count;
    return this.internWords(a, b, c, d) === before;
  }

  /** A further row for a key, which `find` goes on answering with the first. */
  addTwin(words: Int32Array, at: number): number {
    const mask = this.slots.length - 1;
    let slot = this.slotOf(words, at);
    while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
    return this.insert(slot, words, at);
  }

  /** The rows of a key and its twins. */
  findAll(words: Int32Array, at: number): number[] {
    const { slots } = this;
    const rows: number[] = [];
    for (let slot = this.slotOf(words, at); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const row = (slots[slot] & ROW_MASK) - 1;
      if (this.holds(row, words, at)) rows.push(row);
    }
    return rows;
  }

  private holds(row: number, words: Int32Array, at: number): boolean {
    const { keys } = this;
    const key = row << 2;
    return (
      keys[key + 3] === words[at + 3] &&
      keys[key + 2] === words[at + 2] &&
      keys[key + 1] === words[at + 1] &&
      keys[key] === words[at]
    );
  }

  private gather(a: number, b: number, c: number, d: number): Int32Array {
    const { scratch } = this;
    scratch[0] = a;
    scratch[1] = b;
    scratch[2] = c;
    scratch[3] = d;
    return scratch;
  }

  private slotOf(words: Int32Array, at: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    const hash = hashKey(words, at, SEED);
    const tag = (this.tag = hash & ~ROW_MASK);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0 || ((entry & ~ROW_MASK) === tag && this.holds((entry & ROW_MASK) - 1, words, at))) return slot;
    }
  }

  private insert(slot: number, words: Int32Array, at: number): number {
    const row = this.count++;
    for (let word = 0; word < 4; word++) this.keys[row * 4 + word] = words[at + word];
    this.slots[slot] = this.tag | (row + 1);
    if (this.count * 4 === this.keys.length) this.grow();
    return row;
  }

  private grow(): void {
    if (this.count > ROW_MASK / 2 + 1) throw new RangeError('Too many keys');
    const factor = this.count < 1 << 18 ? 4 : 2;
    const keys = (this.keys = enlarged(this.keys, factor));
    const slots = (this.slots = new Int32Array(this.slots.length * factor));
    const mask = slots.length - 1;
    for (let row = 0; row < this.count; row++) {
      const hash = hashKey(keys, row * 4, SEED);
      let slot = hash & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hash & ~ROW_MASK) | (row + 1);
    }
  }
}

/** 30 bits, which every V8 build holds without boxing. */
export function hashKey(words: Int32Array, at: number, seed: number): number {
  let hash = Math.imul(words[at] ^ seed, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + 1], 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + 2], 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + 3], 0x27d4eb2f);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
