import type { Database } from 'better-sqlite3';
import { InputError } from '../../shared/errors.ts';

/** Step n takes the database from format n to n + 1. A released step never changes: add another. */
export const MIGRATIONS = [
  `
  CREATE TABLE cases (id TEXT PRIMARY KEY, updated_at REAL NOT NULL) STRICT;

  -- What a case holds now, as JSON. The log has the digest of every item.
  -- Their order matters, and VACUUM may renumber a rowid that has no name.
  CREATE TABLE items (
    position INTEGER PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases ON DELETE CASCADE,
    subject TEXT NOT NULL,
    content TEXT NOT NULL,
    UNIQUE (case_id, subject)
  ) STRICT;
  CREATE INDEX items_by_subject ON items (subject);

  -- The file in results/ that holds an analysis.
  CREATE TABLE results (
    file TEXT PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases ON DELETE CASCADE,
    analysis_id TEXT NOT NULL,
    UNIQUE (case_id, analysis_id)
  ) STRICT;

  -- A chain for each case, and one with an empty case_id for what belongs to none.
  CREATE TABLE log (
    case_id TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    time REAL NOT NULL,
    author TEXT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    digest TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (case_id, sequence)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER log_is_never_edited BEFORE UPDATE ON log
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
  CREATE TRIGGER log_lasts_as_long_as_its_case BEFORE DELETE ON log
    WHEN old.case_id = '' OR old.case_id IN (SELECT id FROM cases)
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

  -- The searchable text of each item. ref is the id of the host or finding that it describes.
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases ON DELETE CASCADE,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    ref TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX documents_by_item ON documents (case_id, subject);
  CREATE VIRTUAL TABLE search USING fts5(
    text, content = documents, content_rowid = id, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
  );
  CREATE TRIGGER index_document AFTER INSERT ON documents
    BEGIN INSERT INTO search (rowid, text) VALUES (new.id, new.text); END;
  CREATE TRIGGER forget_document AFTER DELETE ON documents
    BEGIN INSERT INTO search (search, rowid, text) VALUES ('delete', old.id, old.text); END;
  `,
];

/** 0 until it has tables. */
export const formatOf = (db: Database): number => db.pragma('user_version', { simple: true }) as number;

/** `backUp` is called before a database that holds data is changed. Either all steps are made, or none. */
export function migrate(db: Database, steps: string[], backUp: (format: number) => void): void {
  const pendingFrom = (): number => {
    const format = formatOf(db);
    if (format <= steps.length) return format;
    throw new InputError(
      `${db.name} is from a newer release (format ${format}; this one reads up to ${steps.length}) ` +
        'and was left as it is. Update GCT Workbench, or choose another folder with --data-dir.',
    );
  };
  if (pendingFrom() === steps.length) return;
  db.transaction(() => {
    // Another process may have done it while this one waited for the lock.
    const format = pendingFrom();
    if (format > 0 && format < steps.length) backUp(format);
    for (const step of steps.slice(format)) db.exec(step);
    db.pragma(`user_version = ${steps.length}`);
  }).immediate();
}
