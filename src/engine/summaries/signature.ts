import { closeSync, openSync, readSync } from 'node:fs';
import { SUMMARY_MAGIC } from '../capture/foreign-formats.ts';
import type { Input } from '../capture/inputs.ts';

/** Whether a file begins as a summary does. One that cannot be opened is left for the capture reader to explain. */
export function isSummary({ path, stats }: Input): boolean {
  if (!stats) return false;
  const head = Buffer.alloc(SUMMARY_MAGIC.length);
  try {
    const descriptor = openSync(path, 'r');
    const count = readSync(descriptor, head);
    closeSync(descriptor);
    return count > 0 && SUMMARY_MAGIC.startsWith(head.toString('latin1', 0, count));
  } catch {
    return false;
  }
}
