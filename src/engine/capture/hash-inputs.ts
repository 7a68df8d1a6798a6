import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { hashFile } from './hash-file.ts';
import type { Input } from './inputs.ts';
import { MEBIBYTE } from './limits.ts';

/** Hashing this much takes about as long as starting a thread. */
const INLINE_BYTES = 24 * MEBIBYTE;

/** SHA-256 by path, of the inputs that are files. Large ones are hashed on a thread of their own. */
export async function hashInputs(inputs: Input[], signal?: AbortSignal): Promise<Map<string, string | null>> {
  const paths = inputs.filter(({ stats }) => stats).map(({ path }) => path);
  const size = inputs.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0);
  const hashes = size <= INLINE_BYTES ? paths.map(hashFile) : await hashOnThread(paths, signal);
  return new Map(paths.map((path, index) => [path, hashes[index]]));
}

async function hashOnThread(paths: string[], signal?: AbortSignal): Promise<(string | null)[]> {
  const worker = new Worker(new URL('./hash.worker.ts', import.meta.url), { workerData: paths });
  try {
    const [hashes] = await once(worker, 'message', { signal });
    return hashes;
  } finally {
    void worker.terminate();
  }
}
