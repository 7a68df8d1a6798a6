import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { JobContext } from '../../shared/job.ts';

/** Small enough to stay in the processor's cache between reading and hashing. */
const CHUNK_BYTES = 256 * 1024;
const CHUNKS_BETWEEN_PAUSES = 16;

/** Null for a file that cannot be read: whoever reads its packets says why. */
export function hashFile(path: string): string | null {
  const hash = createHash('sha256');
  try {
    for (const { chunk } of chunksOf(path)) hash.update(chunk);
    return hash.digest('hex');
  } catch {
    return null;
  }
}

/** Shows its progress, and can be cancelled. */
export async function hashFileAsJob(path: string, { signal, onProgress }: JobContext = {}): Promise<string> {
  const hash = createHash('sha256');
  let count = 0;
  for (const { chunk, done, total } of chunksOf(path)) {
    hash.update(chunk);
    if (count++ % CHUNKS_BETWEEN_PAUSES !== 0) continue;
    onProgress?.({ stage: 'Checking hashes', done, total, unit: 'bytes' });
    await setImmediate();
    signal?.throwIfAborted();
  }
  return hash.digest('hex');
}

/** Up to the size that the file had when opened, so that it always ends. A chunk is valid until the next. */
function* chunksOf(path: string): Generator<{ chunk: Uint8Array; done: number; total: number }> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    const total = fstatSync(descriptor).size;
    for (let done = 0, count; done < total && (count = readSync(descriptor, buffer)) > 0;) {
      done += count;
      yield { chunk: buffer.subarray(0, count), done, total };
    }
  } finally {
    closeSync(descriptor);
  }
}
