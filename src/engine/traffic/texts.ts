import { KeyIndex } from './key-index.ts';

/** Past this many distinct texts, further ones read as empty. */
const TEXT_LIMIT = 2_000_000;

const utf8 = new TextDecoder();

/** Keeps each text from packets once, and finds it again from its bytes without making a string. */
export class TextIndex {
  private readonly index = new KeyIndex();
  private readonly key = new Int32Array(4);
  private readonly texts: string[];

  /** Fills `texts`, whose first entry is the empty text. */
  constructor(texts: string[]) {
    this.texts = texts;
    this.index.intern(this.key, 0);
  }

  intern(bytes: Uint8Array, start: number, end: number): number {
    if (end <= start) return 0;
    digest(bytes, start, end, this.key);
    if (this.texts.length === TEXT_LIMIT) return Math.max(0, this.index.find(this.key, 0));
    const row = this.index.intern(this.key, 0);
    if (row === this.texts.length) this.texts.push(utf8.decode(bytes.subarray(start, end)));
    return row;
  }

  internString(text: string): number {
    const bytes = Buffer.from(text);
    return this.intern(bytes, 0, bytes.length);
  }
}

/** Writes 64 bits of hash and the length to `key[0..2]`: enough to tell texts apart without comparing them. */
export function digest(bytes: Uint8Array, start: number, end: number, key: Int32Array): void {
  let first = 0x1505;
  let second = 0x3779b1;
  for (let at = start; at < end; at++) {
    first = Math.imul(first ^ bytes[at], 0x01000193);
    second = Math.imul(second + bytes[at], 0x85ebca6b);
    second ^= second >>> 13;
  }
  key[0] = first;
  key[1] = second;
  key[2] = end - start;
}
