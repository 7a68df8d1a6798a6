import { randomUUID } from 'node:crypto';
import { MAX_LINE_LENGTH } from '../../shared/case-terms.ts';
import { worstSeverity } from '../../shared/case-wording.ts';
import type { AnalysisEntry, Case, CaseRecord, CaseSummary } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { reading, writing, type Store } from './database.ts';
import { caseIsGone, change, readItems } from './items.ts';

const SHORTEST_ID = 6;

interface CaseRow {
  id: string;
  updatedAt: number;
  content: string;
}

const SELECT_CASES = `
  SELECT id, updated_at AS updatedAt, content FROM cases JOIN items ON case_id = id AND subject = 'case:'`;

const caseOf = ({ content, ...row }: CaseRow): Case => ({ ...JSON.parse(content), ...row });

export function getCase({ db }: Store, caseId: string): Case {
  const row = db.prepare<[string], CaseRow>(`${SELECT_CASES} WHERE id = ?`).get(caseId);
  if (!row) throw caseIsGone();
  return caseOf(row);
}

/** Those in the trash too; the most recently changed first. */
export function allCases({ db }: Store): Case[] {
  return db.prepare<[], CaseRow>(`${SELECT_CASES} ORDER BY updated_at DESC, cases.rowid DESC`).all().map(caseOf);
}

export const liveCases = (store: Store): Case[] => allCases(store).filter(({ trashedAt }) => trashedAt === null);

export function listCases(store: Store, { trashed = false, limit = Infinity } = {}): CaseSummary[] {
  return reading(store, () =>
    allCases(store)
      .filter(({ trashedAt }) => (trashedAt !== null) === trashed)
      .slice(0, limit)
      .map((found) => summarise(store, found)),
  );
}

export function summarise(store: Store, found: Case): CaseSummary {
  const analyses = readItems(store, found.id, 'analysis').reverse();
  return { ...found, analyses: analyses.length, latest: analyses[0] ?? null, worst: worstSeverity(analyses) };
}

const fold = (title: string): string => title.trim().normalize().toLowerCase();

/** The title itself, or else with a number after it: a case is named by its title. */
export function freeTitle(others: Case[], wanted: string): string {
  const taken = new Set(others.map(({ title }) => fold(title)));
  let title = wanted.slice(0, MAX_LINE_LENGTH);
  for (let copy = 2; taken.has(fold(title)); copy++) title = `${wanted.slice(0, MAX_LINE_LENGTH - 10)} (${copy})`;
  return title;
}

/** By title in any letter case, else by id or the start of one. */
export function matchCase(cases: Case[], nameOrId: string): Case | undefined {
  const wanted = fold(nameOrId);
  const named = cases.filter(({ title }) => fold(title) === wanted);
  const found = named.length ? named : cases.filter(({ id }) => wanted.length >= SHORTEST_ID && id.startsWith(wanted));
  if (found.length < 2) return found[0];
  const ids = found.map(({ id }) => id.slice(0, 8)).join(', ');
  throw new InputError(`${found.length} cases are called "${nameOrId}". Give the id of one: ${ids}.`);
}

/** Looks in the trash only if no other case matches, or first if `trashFirst`. */
export function findCase(store: Store, nameOrId: string, { trashFirst = false } = {}): Case {
  const cases = allCases(store);
  const preferred = cases.filter(({ trashedAt }) => (trashedAt !== null) === trashFirst);
  const found = matchCase(preferred, nameOrId) ?? matchCase(cases, nameOrId);
  if (!found) throw new InputError(`There is no case "${nameOrId}". "gct case list" shows those that there are.`);
  return found;
}

export function createCase(store: Store, name: string): Case {
  const title = name.trim();
  if (!title || title.length > MAX_LINE_LENGTH) {
    throw new InputError(`A case needs a title of 1 to ${MAX_LINE_LENGTH} characters.`);
  }
  const id = randomUUID();
  const createdAt = store.now();
  return writing(store, () => {
    store.db.prepare('INSERT INTO cases VALUES (?, ?)').run(id, createdAt);
    change(store, id, {
      kind: 'case',
      key: '',
      value: {
        title,
        status: 'open',
        severity: null,
        assignee: '',
        tags: [],
        ticket: '',
        tlp: 'amber',
        createdAt,
        trashedAt: null,
      },
      text: `Created the case "${title}"`,
    });
    return getCase(store, id);
  });
}

/** Newest first, with each capture where it was last seen. */
export function readAnalyses(store: Store, caseId: string): AnalysisEntry[] {
  return readItems(store, caseId, 'analysis')
    .map((entry) => ({ ...entry, captures: relocated(store, caseId, entry.captures) }))
    .reverse();
}

export function relocated(store: Store, caseId: string, files: AnalysisEntry['captures']): AnalysisEntry['captures'] {
  const moves = new Map(readItems(store, caseId, 'capture').map(({ sha256, path }) => [sha256, path]));
  return files.map((file) => ({ ...file, path: moves.get(file.sha256) ?? file.path }));
}

export function readCase(store: Store, caseId: string): CaseRecord {
  return reading(store, () => ({
    case: getCase(store, caseId),
    analyses: readAnalyses(store, caseId),
    verdicts: readItems(store, caseId, 'verdict'),
    notes: readItems(store, caseId, 'note'),
    pins: readItems(store, caseId, 'pin'),
  }));
}
