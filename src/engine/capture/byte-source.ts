import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import type { Readable } from 'node:stream';

export interface ByteSource {
  /** Fills some of `target` and says how much: 0 only at the end. */
  read(target: Uint8Array): number | Promise<number>;
  /** Only where bytes can be passed over without reading them. Says how many there were. */
  skip?(count: number): number;
  close(): void;
  /** How many bytes of the file or pipe have been taken. */
  readonly consumed: number;
  /** Why the bytes ended early, if they did. */
  readonly fault?: string;
}

/** The first `size` bytes of a regular file. Reads block: that is cheaper than the thread pool for cached data. */
export class FileSource implements ByteSource {
  consumed = 0;
  private readonly descriptor: number;
  private readonly size: number;

  constructor(path: string, size: number) {
    this.descriptor = openSync(path, 'r');
    this.size = size;
  }

  read(target: Uint8Array): number {
    const count = readSync(
      this.descriptor,
      target,
      0,
      Math.min(target.length, this.size - this.consumed),
      this.consumed,
    );
    this.consumed += count;
    return count;
  }

  skip(count: number): number {
    const skipped = Math.min(count, this.size - this.consumed);
    this.consumed += skipped;
    return skipped;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Bytes that arrive in chunks of another's choosing. */
export abstract class ChunkSource implements ByteSource {
  abstract readonly consumed: number;
  private rest: Uint8Array | undefined;

  async read(target: Uint8Array): Promise<number> {
    if (!this.rest?.length) this.rest = await this.pull();
    if (!this.rest) return 0;
    const part = this.rest.subarray(0, target.length);
    target.set(part);
    this.rest = this.rest.subarray(part.length);
    return part.length;
  }

  abstract close(): void;

  /** Undefined at the end. */
  protected abstract pull(): Promise<Uint8Array | undefined>;
}

/** A pipe. It can be read only once, so it is hashed on the way. */
export class PipeSource extends ChunkSource {
  consumed = 0;
  private readonly stream: Readable;
  private readonly chunks: AsyncIterator<Uint8Array>;
  private readonly hash = createHash('sha256');

  constructor(stream: Readable) {
    super();
    this.stream = stream;
    this.chunks = stream[Symbol.asyncIterator]();
  }

  /** Takes what a reader left behind a corrupt record too, so that size and hash are those of the whole input. */
  async finish(): Promise<{ size: number; sha256: string }> {
    while (await this.pull());
    return { size: this.consumed, sha256: this.hash.digest('hex') };
  }

  close(): void {
    this.stream.destroy();
  }

  protected async pull(): Promise<Uint8Array | undefined> {
    const chunk = await this.chunks.next();
    if (chunk.done) return undefined;
    this.consumed += chunk.value.length;
    this.hash.update(chunk.value);
    return chunk.value;
  }
}
