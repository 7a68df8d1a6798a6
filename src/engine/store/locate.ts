import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CaptureFile } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import type { JobContext } from '../../shared/job.ts';
import { hashFileAsJob } from '../capture/hash-file.ts';
import { relocateCaptures } from './analyses.ts';
import { readAnalyses } from './cases.ts';
import type { Store } from './database.ts';

/** Recognises a case's captures among these files, and records where they are. Other files may be among them. */
export async function locateCaptures(
  store: Store,
  caseId: string,
  paths: string[],
  context: JobContext,
): Promise<CaptureFile[]> {
  const captures = readAnalyses(store, caseId).flatMap((entry) => entry.captures);
  const located: CaptureFile[] = [];
  for (const path of paths) {
    const stats = statSync(path);
    if (!stats.isFile() || !captures.some(({ size }) => size === stats.size)) continue;
    const sha256 = await hashFileAsJob(path, context);
    const capture = captures.find((file) => file.sha256 === sha256);
    if (capture) located.push({ ...capture, path: resolve(path) });
  }
  if (!located.length) throw new InputError('No file given has the SHA-256 of a capture in this case.');
  relocateCaptures(store, caseId, located);
  return located;
}
