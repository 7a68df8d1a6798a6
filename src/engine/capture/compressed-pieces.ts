// Compressed input in the pieces that go to zlib. A piece is valid until the next is asked for.
import { MEBIBYTE } from './limits.ts';
import type { ReadBuffer } from './read-buffer.ts';

export type Pieces = AsyncGenerator<Uint8Array>;

export class DamagedData extends Error {}

const ZSTD_MAGIC = 0xfd2fb528;
const RUN_LENGTH_BLOCK = 1;
const isSkippableFrame = (magic: number): boolean => magic >>> 4 === 0x184d2a5;

export const isGzip = (view: DataView): boolean => view.getUint16(0) === 0x1f8b;
export const isZstd = (view: DataView): boolean =>
  view.getUint32(0, true) === ZSTD_MAGIC || isSkippableFrame(view.getUint32(0, true));

/** zlib drops the output of the piece in which it meets damage, so a piece is small beside what came before. */
const pieceSize = ({ offset }: ReadBuffer): number => Math.min(MEBIBYTE / 2, Math.max(256, Math.floor(offset / 16)));

const has = async (input: ReadBuffer, count: number): Promise<boolean> =>
  input.end - input.at >= count || input.fill(count);

function take(input: ReadBuffer, count: number): Uint8Array {
  const piece = input.unread.subarray(0, count);
  input.at += piece.length;
  return piece;
}

/** All members go to one inflater. */
export async function* gzipStreams(input: ReadBuffer): AsyncGenerator<Pieces> {
  yield (async function* (): Pieces {
    for (let size = pieceSize(input); (await has(input, size)) || input.at < input.end; size = pieceSize(input)) {
      yield take(input, size);
    }
  })();
}

/**
 * Each frame goes to an inflater of its own, and its end is found here (RFC 8878): some releases of Node stop
 * without a word after the first frame, and take a cut-off frame for a whole one.
 */
export async function* zstdStreams(input: ReadBuffer): AsyncGenerator<Pieces> {
  while (await has(input, 1)) {
    if (!(await has(input, 8))) throw new DamagedData('unexpected end of file');
    const magic = input.view.getUint32(input.at, true);
    if (magic === ZSTD_MAGIC) yield zstdFrame(input);
    else if (!isSkippableFrame(magic)) throw new DamagedData('other bytes follow a frame');
    else if (!(await input.skip(8 + input.view.getUint32(input.at + 4, true))))
      throw new DamagedData('unexpected end of file');
  }
}

async function* zstdFrame(input: ReadBuffer): Pieces {
  const descriptor = input.bytes[input.at + 4];
  const isSingleSegment = (descriptor >> 5) & 1;
  const checksumBytes = descriptor & 4;
  let size = 6 - isSingleSegment + [0, 1, 2, 4][descriptor & 3] + [isSingleSegment, 2, 4, 8][descriptor >> 6];

  while (await has(input, size + 3)) {
    const header = input.view.getUint16(input.at + size, true) | (input.bytes[input.at + size + 2] << 16);
    const isLast = header & 1;
    size += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
    if (!(await has(input, size + (isLast ? checksumBytes : 0)))) break;
    if (!isLast && size < pieceSize(input)) continue;
    yield take(input, size);
    size = 0;
    if (!isLast) continue;
    if (checksumBytes) yield take(input, checksumBytes);
    return;
  }
  yield take(input, size);
  throw new DamagedData('unexpected end of file');
}
