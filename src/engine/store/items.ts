// Everything in a case is an item: a JSON value under a subject such as "verdict:ID".
// Items change only through `change`, which keeps the log and the search index in step.
import type { AnalysisEntry, Case, Note, Pin, Verdict } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { writing, type Store } from './database.ts';
import { documentsOfItem, type SearchDocument } from './documents.ts';
import { appendEntry, sha256 } from './log.ts';

export interface Items {
  case: Omit<Case, 'id' | 'updatedAt'>;
  analysis: AnalysisEntry & { resultSha256: string };
  /** Where a capture went after it was analysed. */
  capture: { sha256: string; path: string };
  verdict: Verdict;
  note: Note;
  pin: Pin;
}
export type ItemKind = keyof Items;

export interface StoredItem {
  subject: string;
  /** JSON, exactly as it was hashed. */
  content: string;
}

interface Change<Kind extends ItemKind> {
  kind: Kind;
  key: string;
  /** Null removes the item. */
  value: Items[Kind] | null;
  /** For the log. */
  text: string;
  /** What to index besides the item's own text. */
  documents?: SearchDocument[];
}

export const subjectOf = (kind: ItemKind, key: string): string => `${kind}:${key}`.toWellFormed();
export const kindOf = (subject: string): string => subject.split(':', 1)[0];

export function change<Kind extends ItemKind>(store: Store, caseId: string, edit: Change<Kind>): void {
  const subject = subjectOf(edit.kind, edit.key);
  const content = edit.value && JSON.stringify(edit.value);
  writing(store, () => {
    if (!store.db.prepare('SELECT 1 FROM cases WHERE id = ?').get(caseId)) throw caseIsGone();
    for (const table of ['items', 'documents']) {
      store.db.prepare(`DELETE FROM ${table} WHERE case_id = ? AND subject = ?`).run(caseId, subject);
    }
    if (content) insertItem(store, caseId, { subject, content }, edit.documents);
    appendEntry(store, caseId, { action: edit.kind, subject, text: edit.text, digest: content ? sha256(content) : '' });
  });
}

export function insertItem({ db }: Store, caseId: string, item: StoredItem, more: SearchDocument[] = []): void {
  db.prepare('INSERT INTO items (case_id, subject, content) VALUES (?, ?, ?)').run(caseId, item.subject, item.content);
  const index = db.prepare('INSERT INTO documents (case_id, subject, kind, ref, text) VALUES (?, ?, ?, ?, ?)');
  for (const { kind, ref, text } of [...documentsOfItem(kindOf(item.subject), JSON.parse(item.content)), ...more]) {
    index.run(caseId, item.subject, kind, ref, text);
  }
}

export function readItem<Kind extends ItemKind>(
  { db }: Store,
  caseId: string,
  kind: Kind,
  key: string,
): Items[Kind] | null {
  const query = db.prepare<string[], string>('SELECT content FROM items WHERE case_id = ? AND subject = ?');
  return JSON.parse(query.pluck().get(caseId, subjectOf(kind, key)) ?? 'null');
}

/** In the order in which they were last written. */
export function readItems<Kind extends ItemKind>({ db }: Store, caseId: string, kind: Kind): Items[Kind][] {
  return db
    .prepare<string[], string>('SELECT content FROM items WHERE case_id = ? AND subject BETWEEN ? AND ? ORDER BY rowid')
    .pluck()
    .all(caseId, `${kind}:`, `${kind};`)
    .map((content) => JSON.parse(content));
}

export function readStoredItems({ db }: Store, caseId: string): StoredItem[] {
  return db
    .prepare<[string], StoredItem>('SELECT subject, content FROM items WHERE case_id = ? ORDER BY rowid')
    .all(caseId);
}

export const caseIsGone = (): InputError => new InputError('This case no longer exists.');
