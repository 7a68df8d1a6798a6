// A case outside its database: how it is taken out, and how it is checked and taken in.
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import * as cases from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { bytesSource, decodeColumnFile } from '../column-file.ts';
import { adoptResult, findResult, RESULT_FORMAT } from './analyses.ts';
import { updateCase } from './case-edits.ts';
import { freeTitle, getCase, liveCases, readAnalyses } from './cases.ts';
import { claimResult, resultPath } from './claims.ts';
import { reading, writing, type Store } from './database.ts';
import { documentsOfResult, type SearchDocument } from './documents.ts';
import {
  change,
  insertItem,
  kindOf,
  readStoredItems,
  subjectOf,
  type ItemKind,
  type Items,
  type StoredItem,
} from './items.ts';
import { insertEntries, logEvent, readLog, sha256 } from './log.ts';
import { isSoundResult } from './result-check.ts';
import { checkRecord } from './verify.ts';

const MAX_ITEM_LENGTH = 8 * 2 ** 20;

export const chainSchema = z
  .array(cases.logEntrySchema)
  .refine((log) => log.every((entry, index) => index === 0 || entry.sequence > log[index - 1].sequence));

const recordSchema = z.object({
  id: z.uuid(),
  items: z.array(z.object({ subject: z.string(), content: z.string().max(MAX_ITEM_LENGTH) })),
  log: chainSchema,
});
export type PortableRecord = z.infer<typeof recordSchema>;

export interface PortableCase {
  record: PortableRecord;
  /** The result's file as it was stored, or null if it was lost. */
  readResult: (analysisId: string) => Uint8Array | null;
}

const ITEM_RULES: { [Kind in ItemKind]: [schema: z.ZodType, keyOf: (item: Items[Kind]) => string] } = {
  case: [cases.caseSchema.omit({ id: true, updatedAt: true }), () => ''],
  analysis: [cases.analysisEntrySchema.extend({ resultSha256: z.string() }), ({ id }) => id],
  capture: [z.object({ sha256: z.string(), path: z.string() }), (capture) => capture.sha256],
  verdict: [cases.verdictSchema, ({ findingId }) => findingId],
  note: [cases.noteSchema, ({ subject }) => `${subject.kind}:${subject.id}`],
  pin: [cases.pinSchema, ({ id }) => id],
};

function isSoundItem({ subject, content }: StoredItem): boolean {
  const kind = kindOf(subject) as ItemKind;
  try {
    const [schema, keyOf] = ITEM_RULES[kind];
    const item = JSON.parse(content);
    return z.validate(schema, item) && subject === subjectOf(kind, keyOf(item as never));
  } catch {
    return false;
  }
}

export function checkedRecord(value: unknown): PortableRecord {
  if (z.validate(recordSchema, value)) {
    const record = value as PortableRecord;
    const subjects = new Set(record.items.map(({ subject }) => subject));
    if (subjects.has('case:') && subjects.size === record.items.length && record.items.every(isSoundItem))
      return record;
  }
  throw new InputError('The case is not as GCT Workbench writes one, and was not taken in.');
}

export function analysesOf({ items }: PortableRecord): Items['analysis'][] {
  return items.filter(({ subject }) => kindOf(subject) === 'analysis').map(({ content }) => JSON.parse(content));
}

export function takeOut(store: Store, caseId: string): PortableCase {
  return {
    record: reading(store, () => ({ id: caseId, items: readStoredItems(store, caseId), log: readLog(store, caseId) })),
    readResult(analysisId) {
      const path = findResult(store, { caseId, analysisId });
      return path ? readFileSync(path) : null;
    },
  };
}

/** Whether the case is here, sound, and at least as far on as this record of it. */
export function holdsAllOf(store: Store, record: PortableRecord): boolean {
  const here = takeOut(store, record.id);
  return (
    here.record.log.some(({ hash }) => hash === record.log.at(-1)?.hash) &&
    checkRecord(here.record.log, here.record.items).length === 0 &&
    analysesOf(record).every(({ id, resultSha256 }) => sha256(here.readResult(id) ?? '') === resultSha256)
  );
}

/**
 * Adds the case whole or not at all, under a new id if its own is taken: nothing here is ever replaced.
 * Its log comes along as it is, so whatever was tampered with elsewhere still fails verification here.
 */
export function takeIn(store: Store, { record, readResult }: PortableCase, origin: string): cases.ImportedCase {
  const problems = checkRecord(record.log, record.items);
  const results: { file: string; analysisId: string }[] = [];
  const documents = new Map<string, SearchDocument[]>();
  const claims: (() => void)[] = [];
  try {
    for (const entry of analysesOf(record)) {
      const bytes = readResult(entry.id);
      if (!bytes || sha256(bytes) !== entry.resultSha256) {
        problems.push(`The stored analysis ${entry.id} was missing or altered, and is left out.`);
        continue;
      }
      documents.set(subjectOf('analysis', entry.id), checkedDocuments(entry, bytes));
      const file = randomUUID();
      claims.push(claimResult(store, file));
      writeFileSync(resultPath(store, file), bytes, { mode: 0o600, flush: true });
      results.push({ file, analysisId: entry.id });
    }
    return writing(store, () => {
      const isCopy = !!store.db.prepare('SELECT 1 FROM cases WHERE id = ?').get(record.id);
      const caseId = isCopy ? randomUUID() : record.id;
      store.db.prepare('INSERT INTO cases VALUES (?, ?)').run(caseId, store.now());
      for (const item of record.items) insertItem(store, caseId, item, documents.get(item.subject));
      for (const { file, analysisId } of results) adoptResult(store, file, { caseId, analysisId });
      insertEntries(store, caseId, record.log);
      const remarks = [isCopy ? `, as a copy of ${record.id}` : '', problems.length ? '; it failed verification' : ''];
      logEvent(store, caseId, 'import', `Took the case in from ${origin}${remarks.join('')}`);
      forgetNetworkPaths(store, caseId);
      // A new log entry would vouch for fields that may have been tampered with.
      if (!problems.length) renameIfTaken(store, caseId);
      return { case: getCase(store, caseId), isCopy, problems };
    });
  } finally {
    for (const settle of claims) settle();
  }
}

function checkedDocuments(entry: Items['analysis'], bytes: Uint8Array): SearchDocument[] {
  const file = decodeColumnFile(bytesSource(`The analysis ${entry.id}`, bytes), RESULT_FORMAT);
  const result = { analysis: file.read('analysis'), tables: file.read('tables') };
  if (isSoundResult(result) && isDeepStrictEqual(result.analysis.capture.files, entry.captures)) {
    return documentsOfResult(result);
  }
  throw new InputError(`The analysis ${entry.id} is not as GCT Workbench writes one, so the case was not taken in.`);
}

function renameIfTaken(store: Store, caseId: string): void {
  const { title, trashedAt } = getCase(store, caseId);
  const free = freeTitle(
    liveCases(store).filter(({ id }) => id !== caseId),
    title,
  );
  if (trashedAt === null && free !== title) updateCase(store, caseId, { title: free });
}

/** On Windows, merely looking for \\server\share\file logs in to a server that the file's author chose. */
function forgetNetworkPaths(store: Store, caseId: string): void {
  const files = readAnalyses(store, caseId).flatMap(({ captures }) => captures);
  const remote = new Map(files.filter(({ path }) => /^(\\|\/[\\/?])/.test(path)).map((file) => [file.sha256, file]));
  for (const file of remote.values()) {
    const value = { sha256: file.sha256, path: '' };
    change(store, caseId, {
      kind: 'capture',
      key: file.sha256,
      value,
      text: `Set aside the network path ${file.path}`,
    });
  }
}
