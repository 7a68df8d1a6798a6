import { createHash, randomUUID } from 'node:crypto';
import { accessSync, existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Analysis } from '../../shared/analysis.ts';
import { isAlert } from '../../shared/attack-types.ts';
import { outcomeOf } from '../../shared/case-wording.ts';
import type { AnalysisEntry, Case } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { formatList } from '../../shared/format.ts';
import { findingsOver } from '../../shared/safelist.ts';
import { encodeColumnFile, readColumnFile, type ColumnFile, type FileFormat } from '../column-file.ts';
import type { AnalysisResult, AnalysisTables } from '../results/tables.ts';
import { allCases, createCase, freeTitle, getCase, liveCases, matchCase, readAnalyses, relocated } from './cases.ts';
import { claimResult, resultPath } from './claims.ts';
import { writing, type Store } from './database.ts';
import { documentsOfResult } from './documents.ts';
import { change, readItems } from './items.ts';
import { tellRecurrencesApart } from './recurrences.ts';

export const RESULT_FORMAT: FileFormat = { kind: 'stored analysis', version: 1 };

export interface SavedAnalysis {
  caseId: string;
  analysisId: string;
}

/**
 * Adds a result to the case of that name or id, which is created if there is none. Without a name it goes to the case
 * that holds the same captures, or to a new one. The process may be killed at any point: then nothing was saved.
 * The result is left with the ids that its findings have in the case.
 */
export async function saveAnalysis(
  store: Store,
  nameOrId: string | null,
  result: AnalysisResult,
): Promise<SavedAnalysis> {
  const known = existingCase(store, nameOrId, result.analysis);
  if (known && findingsOver(result.analysis).length > 0) {
    // Analysing the same capture again gives the same bytes, which need reading only once.
    const distinct = new Map(readItems(store, known.id, 'analysis').map((entry) => [entry.resultSha256, entry]));
    tellRecurrencesApart(result.analysis, readableOverviews(store, known.id, [...distinct.values()]));
  }
  const file = randomUUID();
  const settle = claimResult(store, file);
  try {
    const resultSha256 = await writeResult(resultPath(store, file), result);
    const documents = documentsOfResult(result);
    const entry = { ...entryOf(result.analysis), id: randomUUID(), time: store.now(), resultSha256 };
    return writing(store, () => {
      // Looked for again, since another process may have created or deleted it meanwhile.
      const { id: caseId } =
        existingCase(store, nameOrId, result.analysis) ??
        createCase(store, nameOrId ?? titleFor(store, result.analysis));
      adoptResult(store, file, { caseId, analysisId: entry.id });
      const captures = formatList(
        entry.captures.map(({ name, sha256 }) => `${name} (SHA-256 ${sha256})`),
        10,
      );
      const text = `Analysed ${captures} with the model ${entry.model}: ${outcomeOf(entry)}`;
      change(store, caseId, { kind: 'analysis', key: entry.id, value: entry, text, documents });
      // The paths of this analysis are the latest known.
      relocateCaptures(
        store,
        caseId,
        entry.captures.filter(({ path }) => path !== '-'),
      );
      return { caseId, analysisId: entry.id };
    });
  } finally {
    settle();
  }
}

/** Returns the file's SHA-256, which is computed while the disk works. */
async function writeResult(path: string, { analysis, tables }: AnalysisResult): Promise<string> {
  const chunks = [...encodeColumnFile(RESULT_FORMAT, Object.entries({ analysis, tables }))];
  const handle = await open(path, 'wx', 0o600);
  try {
    const written = handle.writev(chunks);
    const sha256 = chunks.reduce((hash, chunk) => hash.update(chunk), createHash('sha256')).digest('hex');
    // A write that fills the disk stops short without an error.
    if ((await written).bytesWritten < chunks.reduce((sum, chunk) => sum + chunk.length, 0)) {
      throw Object.assign(new Error('The result was written in part.'), { code: 'ENOSPC', path });
    }
    await handle.sync();
    return sha256;
  } finally {
    await handle.close();
  }
}

export function adoptResult(store: Store, file: string, { caseId, analysisId }: SavedAnalysis): void {
  accessSync(resultPath(store, file));
  store.db.prepare('INSERT INTO results VALUES (?, ?, ?)').run(file, caseId, analysisId);
}

function entryOf({ capture, findings, model, health }: Analysis): Omit<AnalysisEntry, 'id' | 'time'> {
  return {
    model: model.name,
    captures: capture.files,
    packets: capture.packets,
    judged: health.unanalysable === null,
    findings: findings.length,
    alerts: findings.filter(isAlert).length,
    severity: findings[0]?.severity ?? null,
    types: [...new Set(findings.filter(isAlert).map(({ type }) => type))],
  };
}

function existingCase(store: Store, nameOrId: string | null, { capture }: Analysis): Case | undefined {
  if (nameOrId !== null)
    return allCases(store).find(({ id }) => id === nameOrId) ?? matchCase(liveCases(store), nameOrId);
  const hashes = (files: AnalysisEntry['captures']): string =>
    files
      .map(({ sha256 }) => sha256)
      .sort()
      .join();
  return liveCases(store).find(({ id }) =>
    readItems(store, id, 'analysis').some(({ captures }) => hashes(captures) === hashes(capture.files)),
  );
}

function titleFor(store: Store, { capture }: Analysis): string {
  const names = capture.files.map((file) => file.name);
  return freeTitle(liveCases(store), formatList(names, 1) || 'Capture');
}

/** Null if the case has no such analysis, or its file is gone. */
export function findResult(store: Store, { caseId, analysisId }: SavedAnalysis): string | null {
  const query = store.db.prepare<string[], string>('SELECT file FROM results WHERE case_id = ? AND analysis_id = ?');
  const file = query.pluck().get(caseId, analysisId);
  return file && existsSync(resultPath(store, file)) ? resultPath(store, file) : null;
}

function readStored<Result>(
  store: Store,
  caseId: string,
  wanted: string | undefined,
  use: (file: ColumnFile) => Result,
): Result {
  const { title } = getCase(store, caseId);
  const analysisId = wanted ?? readItems(store, caseId, 'analysis').at(-1)?.id;
  if (!analysisId) throw new InputError(`The case "${title}" holds no analysis yet.`);
  const path = findResult(store, { caseId, analysisId });
  if (!path)
    throw new InputError(`This analysis of "${title}" is missing from the data folder. Analyse the capture again.`);
  return readColumnFile(path, RESULT_FORMAT, use);
}

function overviewIn(store: Store, caseId: string, file: ColumnFile): Analysis {
  const analysis = file.read('analysis') as Analysis;
  analysis.capture.files = relocated(store, caseId, analysis.capture.files);
  return analysis;
}

/** Reads no column. Without an id, the latest analysis. */
export function loadOverview(store: Store, caseId: string, analysisId?: string): Analysis {
  return readStored(store, caseId, analysisId, (file) => overviewIn(store, caseId, file));
}

/** Passes over a lost or damaged analysis, which must not stop work on the others. */
export function readableOverviews(store: Store, caseId: string, entries: AnalysisEntry[]): Analysis[] {
  return entries.flatMap(({ id }) => {
    try {
      return loadOverview(store, caseId, id);
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

export function loadResult(store: Store, caseId: string, analysisId?: string): AnalysisResult {
  return readStored(store, caseId, analysisId, (file) => ({
    analysis: overviewIn(store, caseId, file),
    tables: file.read('tables') as AnalysisTables,
  }));
}

/** Records where captures now are. The caller has checked that the files there have these hashes. */
export function relocateCaptures(store: Store, caseId: string, places: { sha256: string; path: string }[]): void {
  writing(store, () => {
    const known = Map.groupBy(
      readAnalyses(store, caseId).flatMap(({ captures }) => captures),
      ({ sha256 }) => sha256,
    );
    for (const [sha256, path] of new Map(places.map(({ sha256, path }) => [sha256, path]))) {
      const moved = known.get(sha256)?.find((file) => file.path !== path);
      if (!moved) continue;
      const text = `Now looks for ${moved.name} at ${path}`;
      change(store, caseId, { kind: 'capture', key: sha256, value: { sha256, path }, text });
    }
  });
}
