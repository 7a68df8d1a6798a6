import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { InputError } from '../../shared/errors.ts';
import type { ByteSource } from './byte-source.ts';
import { FREE_EXPANSION_BYTES, MAX_EXPANSION, MEBIBYTE } from './limits.ts';
import type { ReadBuffer } from './read-buffer.ts';

export type Compression = 'gzip' | 'zstd';

const SMALLEST_PIECE = 256;
const LARGEST_PIECE = MEBIBYTE / 2;

/** Inflates on the thread pool, a piece ahead of the reader. */
export class DecompressedSource implements ByteSource {
  fault: string | undefined;
  private readonly input: ReadBuffer;
  private readonly compression: Compression;
  private readonly inflater: Transform;
  private rest: Uint8Array = new Uint8Array(0);
  private produced = 0;
  private ended = false;
  private inputFailure: unknown;
  private wake = (): void => {};

  constructor(input: ReadBuffer, compression: Compression) {
    this.input = input;
    this.compression = compression;
    const options = { chunkSize: Math.min(MEBIBYTE, input.bytes.length * 8), readableHighWaterMark: 2 * MEBIBYTE };
    this.inflater = compression === 'gzip' ? zlib.createGunzip(options) : zlib.createZstdDecompress(options);
    this.inflater.on('readable', () => this.wake());
    this.inflater.on('error', (error) => (this.fault = `its ${compression} data is damaged (${error.message})`));
    this.inflater.on('close', () => this.finish());
    this.inflater.on('end', () => this.finish());
    this.feed().catch((error: unknown) => {
      this.inputFailure = error;
      this.finish();
    });
  }

  get consumed(): number {
    return this.input.offset;
  }

  async read(target: Uint8Array): Promise<number> {
    while (this.rest.length === 0) {
      // Unlike iteration, read() still hands out what was inflated before an error.
      const chunk = this.inflater.read() as Uint8Array | null;
      if (chunk) this.accept(chunk);
      else if (this.inputFailure) throw this.inputFailure;
      else if (this.ended) return 0;
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
    const part = this.rest.subarray(0, target.length);
    target.set(part);
    this.rest = this.rest.subarray(part.length);
    return part.length;
  }

  close(): void {
    this.inflater.destroy();
  }

  private accept(chunk: Uint8Array): void {
    this.rest = chunk;
    this.produced += chunk.length;
    if (this.produced > FREE_EXPANSION_BYTES && this.produced > this.consumed * MAX_EXPANSION) {
      throw new InputError(
        `its ${this.compression} data expands more than ${MAX_EXPANSION} times, which is over the limit. ` +
          'If you trust the file, decompress it first',
      );
    }
  }

  private finish(): void {
    this.ended = true;
    this.wake();
  }

  private async feed(): Promise<void> {
    const { input, inflater } = this;
    while (!inflater.destroyed && (input.at < input.end || (await input.fill(1)))) {
      // zlib drops the output of the piece in which it meets damage, so a piece is small beside what came before.
      const size = Math.min(LARGEST_PIECE, Math.max(SMALLEST_PIECE, Math.floor(input.offset / 16)));
      const piece = input.unread.subarray(0, size);
      input.at += piece.length;
      await new Promise((resolve) => inflater.write(piece, resolve));
    }
    inflater.end();
  }
}
