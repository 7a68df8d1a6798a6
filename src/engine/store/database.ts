import { existsSync, mkdtempSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../../shared/errors.ts';
import { dataFolder, dataPath } from '../paths.ts';
import { holdsResults, sweepClaims } from './claims.ts';
import { formatOf, migrate, MIGRATIONS } from './migrations.ts';
import { readPreferences } from './preferences.ts';

export const DATABASE_FILE = 'cases.db';
const SET_ASIDE_PREFIX = 'damaged-';
const LOCK_WAIT_MS = 30_000;

export interface Store {
  db: Database.Database;
  /** The folder that holds the database and results/. */
  folder: string;
  /** Whom the log names. */
  author: string;
  /** Seconds since 1970. */
  now: () => number;
}

/**
 * Opens the database for one piece of work, so that no process holds it for long or misses that it was replaced.
 * A database that turns out damaged is set aside, and the next call starts a new one.
 */
export async function withStore<Result>(work: (store: Store) => Result | Promise<Result>): Promise<Result> {
  const author = await currentAuthor();
  const folder = dataFolder();
  const path = join(folder, DATABASE_FILE);
  // SQLite would create it readable by all; its journal takes the same mode.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  // The default rollback journal, unlike WAL, lets cases be read on a full disk and in a read-only folder.
  const db = new Database(path, { timeout: LOCK_WAIT_MS });
  const { ino } = statSync(path);
  try {
    db.pragma('foreign_keys = ON');
    db.pragma('synchronous = EXTRA');
    db.pragma('secure_delete = ON');
    if (hasLostItsContent(db)) throw new EmptyDatabaseError();
    migrate(db, MIGRATIONS, (format) => backUpBeforeMigration(db, format));
    const store = { db, folder, author, now: () => Date.now() / 1000 };
    sweepClaims(store);
    return await work(store);
  } catch (error) {
    const isEmpty = error instanceof EmptyDatabaseError;
    if (!isEmpty && !isDamage(error)) throw error;
    db.close();
    // Another process may have been quicker, and have begun a new database.
    const place = statSync(path, { throwIfNoEntry: false })?.ino === ino ? setAside() : setAsideFolders().join(' or ');
    throw new InputError(
      isEmpty
        ? `The case database is empty or missing, as after a bad copy. Its analyses were moved, unchanged, to ${place}, and a new database is used from now on.\n` +
            `To bring back the cases, restore a backup, or put a good copy of ${DATABASE_FILE} in that folder and run: gct case restore-backup "${place}"`
        : `The case database is damaged. It was moved, unchanged, to ${place}, and a new one is used from now on.\n` +
            `To bring back the cases that can still be read: gct case restore-backup "${place}"`,
    );
  } finally {
    db.close();
  }
}

/** Takes the write lock at once: a transaction that first reads and then writes could not wait for it. */
export function writing<Result>({ db }: Store, work: () => Result): Result {
  return db.transaction(work).immediate();
}

/** Sees one state of the database throughout. */
export function reading<Result>({ db }: Store, work: () => Result): Result {
  return db.transaction(work).deferred();
}

export const isDamage = (error: unknown): boolean =>
  error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);

class EmptyDatabaseError extends Error {}

/** SQLite takes an empty file for a new database. But no analysis is stored before the database has its tables. */
function hasLostItsContent(db: Database.Database): boolean {
  // Asked again at the end, since another process may just have made the tables and stored the first analysis.
  return formatOf(db) === 0 && holdsResults(dataFolder()) && formatOf(db) === 0;
}

export function setAsideFolders(): string[] {
  const names = readdirSync(dataFolder()).filter((name) => name.startsWith(SET_ASIDE_PREFIX));
  return names.map((name) => dataPath(name));
}

function setAside(): string {
  const place = mkdtempSync(dataPath(`${SET_ASIDE_PREFIX}${new Date().toISOString().slice(0, 10)}-`));
  for (const name of ['results', `${DATABASE_FILE}-journal`, DATABASE_FILE]) {
    if (existsSync(dataPath(name))) renameSync(dataPath(name), join(place, name));
  }
  return place;
}

function backUpBeforeMigration(db: Database.Database, format: number): void {
  const path = join(dataFolder('backups'), `cases-format-${format}-${Date.now()}.db`);
  writeFileSync(path, db.serialize(), { mode: 0o600, flush: true });
}

/** Broken settings are reported where they are used; they must not keep a note from being saved. */
async function currentAuthor(): Promise<string> {
  const preferences = await readPreferences().catch(() => null);
  if (preferences?.settings.analyst) return preferences.settings.analyst;
  try {
    return userInfo().username;
  } catch {
    // A container may run under a number that has no name.
    return 'unknown';
  }
}
