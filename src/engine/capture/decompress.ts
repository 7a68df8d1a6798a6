import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { InputError } from '../../shared/errors.ts';
import { ChunkSource } from './byte-source.ts';
import { DamagedData, gzipStreams, zstdStreams, type Pieces } from './compressed-pieces.ts';
import { FREE_EXPANSION_BYTES, MAX_EXPANSION, MEBIBYTE } from './limits.ts';
import type { ReadBuffer } from './read-buffer.ts';

export type Compression = 'gzip' | 'zstd';

const OPTIONS = { chunkSize: MEBIBYTE, readableHighWaterMark: 2 * MEBIBYTE };

/** Inflates on the thread pool, ahead of the reader. Damage ends the bytes, and is told in `fault`. */
export class DecompressedSource extends ChunkSource {
  fault: string | undefined;
  private readonly input: ReadBuffer;
  private readonly compression: Compression;
  private readonly chunks = this.inflateAll();
  private inflater: Transform | undefined;

  constructor(input: ReadBuffer, compression: Compression) {
    super();
    this.input = input;
    this.compression = compression;
  }

  get consumed(): number {
    return this.input.offset;
  }

  close(): void {
    this.inflater?.destroy();
  }

  protected async pull(): Promise<Uint8Array | undefined> {
    return (await this.chunks.next()).value ?? undefined;
  }

  private async *inflateAll(): AsyncGenerator<Uint8Array, void> {
    const isGzip = this.compression === 'gzip';
    let produced = 0;
    try {
      for await (const pieces of (isGzip ? gzipStreams : zstdStreams)(this.input)) {
        this.inflater = isGzip ? zlib.createGunzip(OPTIONS) : zlib.createZstdDecompress(OPTIONS);
        for await (const chunk of inflate(this.inflater, pieces)) {
          this.checkExpansion((produced += chunk.length));
          yield chunk;
        }
      }
    } catch (error) {
      if (!(error instanceof DamagedData)) throw error;
      this.fault = `its ${this.compression} data is damaged (${error.message})`;
    }
  }

  private checkExpansion(produced: number): void {
    if (produced <= FREE_EXPANSION_BYTES || produced <= this.consumed * MAX_EXPANSION) return;
    throw new InputError(
      `its ${this.compression} data expands more than ${MAX_EXPANSION} times, which is over the limit. ` +
        'If you trust the file, decompress it first',
    );
  }
}

/** Unlike iteration over the stream itself, this hands out all that was inflated before it throws. */
async function* inflate(inflater: Transform, pieces: Pieces): AsyncGenerator<Uint8Array> {
  let failure: unknown;
  let wake = (): void => {};
  let release = (): void => {};
  let isClosed = false;
  inflater.on('readable', () => wake());
  inflater.on('close', () => {
    isClosed = true;
    wake();
    // A write that meets damage never calls back.
    release();
  });
  inflater.on('error', ({ message }) => (failure ??= new DamagedData(message)));

  const feed = async (): Promise<void> => {
    for await (const piece of pieces) {
      await new Promise<void>((resolve) => {
        release = resolve;
        inflater.write(piece, () => resolve());
      });
      if (inflater.destroyed) return;
    }
  };
  const fed = feed()
    .catch((error: unknown) => (failure ??= error))
    .finally(() => inflater.end());

  for (;;) {
    const chunk = inflater.read() as Uint8Array | null;
    if (chunk) yield chunk;
    else if (isClosed) break;
    else await new Promise<void>((resolve) => (wake = resolve));
  }
  await fed;
  if (failure) throw failure;
}
