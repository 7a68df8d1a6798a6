import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';

/** Small enough to stay in the processor's cache between reading and hashing. */
const CHUNK_BYTES = 256 * 1024;

/** Null for a file that cannot be read: whoever reads its packets says why. */
export function hashFile(path: string): string | null {
  const chunk = new Uint8Array(CHUNK_BYTES);
  const hash = createHash('sha256');
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    for (let count; (count = readSync(descriptor, chunk)) > 0;) hash.update(chunk.subarray(0, count));
    return hash.digest('hex');
  } catch {
    return null;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
