import { hash } from 'node:crypto';
import type { LogEntry } from '../../shared/cases.ts';
import { writing, type Store } from './database.ts';

/** In place of a case's id: the log of what belongs to no case, such as safelist changes and deletions. */
export const WORKSPACE = '';

const MAX_TEXT_LENGTH = 5000;
const COLUMNS = 'sequence, time, author, action, subject, text, digest, hash';

export const sha256 = (content: string | Uint8Array): string => hash('sha256', content);

export function entryHash(previous: string, entry: Omit<LogEntry, 'hash'>): string {
  const { sequence, time, author, action, subject, text, digest } = entry;
  return sha256(JSON.stringify([previous, sequence, time, author, action, subject, text, digest]));
}

/** Oldest first. */
export function readLog({ db }: Store, caseId: string): LogEntry[] {
  return db.prepare<[string], LogEntry>(`SELECT ${COLUMNS} FROM log WHERE case_id = ? ORDER BY sequence`).all(caseId);
}

/** Records something that changes nothing in the case, such as an export. */
export function logEvent(store: Store, caseId: string, action: string, text: string): void {
  appendEntry(store, caseId, { action, subject: '', text, digest: '' });
}

export function appendEntry(
  store: Store,
  caseId: string,
  { action, subject, text, digest }: Pick<LogEntry, 'action' | 'subject' | 'text' | 'digest'>,
): void {
  writing(store, () => {
    const last = store.db
      .prepare<[string], LogEntry>('SELECT sequence, hash FROM log WHERE case_id = ? ORDER BY sequence DESC LIMIT 1')
      .get(caseId);
    // SQLite stores UTF-8, which has no half of a surrogate pair: what is hashed must be what is read back.
    const entry = {
      sequence: (last?.sequence ?? 0) + 1,
      time: store.now(),
      author: store.author.toWellFormed(),
      action,
      subject,
      text: text.slice(0, MAX_TEXT_LENGTH).toWellFormed(),
      digest,
    };
    insertEntries(store, caseId, [{ ...entry, hash: entryHash(last?.hash ?? '', entry) }]);
    store.db.prepare('UPDATE cases SET updated_at = ? WHERE id = ?').run(entry.time, caseId);
  });
}

export function insertEntries({ db }: Store, caseId: string, entries: LogEntry[]): void {
  const insert = db.prepare(
    `INSERT INTO log (case_id, ${COLUMNS}) VALUES (@caseId, ${COLUMNS.replace(/\w+/g, '@$&')})`,
  );
  for (const entry of entries) insert.run({ ...entry, caseId });
}
