import type { ByteSource } from './byte-source.ts';

/** A window that slides over a source. The unread bytes are `bytes[at, end)`. */
export class ReadBuffer {
  bytes: Uint8Array;
  view: DataView;
  at = 0;
  end = 0;
  readonly source: ByteSource;
  /** Where `bytes[0]` lies in the source. */
  private base = 0;

  constructor(source: ByteSource, size: number) {
    this.source = source;
    this.bytes = new Uint8Array(size);
    this.view = new DataView(this.bytes.buffer);
  }

  get offset(): number {
    return this.base + this.at;
  }

  get unread(): Uint8Array {
    return this.bytes.subarray(this.at, this.end);
  }

  /** Reads until `count` bytes are unread; false if the source ends first. Only bytes that arrive make it grow. */
  async fill(count: number): Promise<boolean> {
    this.bytes.copyWithin(0, this.at, this.end);
    this.base += this.at;
    this.end -= this.at;
    this.at = 0;
    while (this.end < count) {
      if (this.end === this.bytes.length) this.grow();
      const read = await this.source.read(this.bytes.subarray(this.end));
      if (read === 0) return false;
      this.end += read;
    }
    return true;
  }

  /** Passes over `count` bytes without keeping them; false if the source ends first. */
  async skip(count: number): Promise<boolean> {
    const target = this.offset + count;
    while (this.base + this.end < target) {
      this.at = this.end;
      if (this.source.skip) {
        this.base += this.source.skip(target - this.offset);
        return this.offset === target;
      }
      if (!(await this.fill(1))) return false;
    }
    this.at = (target - this.base) | 0;
    return true;
  }

  private grow(): void {
    const larger = new Uint8Array(this.bytes.length * 2);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
