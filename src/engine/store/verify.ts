import { stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import type { CaptureFile } from '../../shared/analysis.ts';
import type { LogEntry, Verification } from '../../shared/cases.ts';
import type { JobContext } from '../../shared/job.ts';
import { hashFileAsJob } from '../capture/hash-file.ts';
import { findResult } from './analyses.ts';
import { readAnalyses } from './cases.ts';
import { reading, type Store } from './database.ts';
import { readItems, readStoredItems, type StoredItem } from './items.ts';
import { entryHash, readLog, sha256, WORKSPACE } from './log.ts';

/** Checks the chain, and that the items are exactly what the log last said of each. */
export function checkRecord(log: LogEntry[], items: StoredItem[]): string[] {
  const problems: string[] = [];
  const logged = new Map<string, LogEntry>();
  for (const [index, entry] of log.entries()) {
    const previous = log[index - 1] ?? { sequence: 0, hash: '' };
    if (entry.sequence !== previous.sequence + 1) problems.push(`Log entries before ${entry.sequence} were removed.`);
    else if (entry.hash !== entryHash(previous.hash, entry)) problems.push(`Log entry ${entry.sequence} was altered.`);
    if (entry.subject) logged.set(entry.subject, entry);
  }
  for (const { subject, content } of items) {
    const entry = logged.get(subject);
    if (!entry) problems.push(`"${subject}" was added without a log entry.`);
    else if (entry.digest !== sha256(content))
      problems.push(`"${subject}" is not as log entry ${entry.sequence} left it.`);
    logged.delete(subject);
  }
  for (const { subject, digest } of logged.values()) {
    if (digest) problems.push(`"${subject}" was removed without a log entry.`);
  }
  return problems;
}

export interface VerifyOptions extends JobContext {
  /** A hash noted earlier, which the log must still hold. */
  head?: string;
}

export async function verifyCase(store: Store, caseId: string, options: VerifyOptions = {}): Promise<Verification> {
  const { log, items, analyses, files } = reading(store, () => ({
    log: readLog(store, caseId),
    items: readStoredItems(store, caseId),
    analyses: readItems(store, caseId, 'analysis'),
    files: readAnalyses(store, caseId).flatMap(({ captures }) => captures),
  }));
  const problems = checkRecord(log, items);
  if (options.head && !log.some(({ hash }) => hash === options.head)) {
    problems.push(`No log entry has the hash ${options.head}: the log was rewritten or cut, or is another case's.`);
  }
  for (const { id, resultSha256 } of analyses) {
    const path = findResult(store, { caseId, analysisId: id });
    if (!path) problems.push(`The stored analysis ${id} is missing.`);
    else if ((await hashFileAsJob(path, options)) !== resultSha256)
      problems.push(`The stored analysis ${id} was altered.`);
  }

  const captures: Verification['captures'] = [];
  for (const file of new Map(files.map((file) => [`${file.sha256} ${file.path}`, file])).values()) {
    const state = await stateOf(file, options);
    if (state === 'changed') problems.push(`${file.path} is no longer the file that was analysed.`);
    captures.push({ name: file.name, path: file.path, state });
  }
  return { sound: problems.length === 0, entries: log.length, head: log.at(-1)?.hash ?? '', problems, captures };
}

export function verifyWorkspace(store: Store): Verification {
  const log = readLog(store, WORKSPACE);
  const problems = checkRecord(log, []);
  return { sound: problems.length === 0, entries: log.length, head: log.at(-1)?.hash ?? '', problems, captures: [] };
}

async function stateOf(file: CaptureFile, context: JobContext): Promise<Verification['captures'][number]['state']> {
  const found = isAbsolute(file.path) ? await stat(file.path).catch(() => null) : null;
  // An imported case may name a device or a pipe, which would never end.
  if (!found?.isFile()) return 'missing';
  return found.size === file.size && (await hashFileAsJob(file.path, context)) === file.sha256 ? 'intact' : 'changed';
}
