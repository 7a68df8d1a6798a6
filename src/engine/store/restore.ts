// Restoring only ever adds, so it is safe at any time, also while the app is open.
import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Database from 'better-sqlite3';
import { z } from 'zod';
import type { Restoration } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { ruleSchema } from '../../shared/safelist-schema.ts';
import { settingsSchema } from '../../shared/settings-schema.ts';
import { readColumnFile } from '../column-file.ts';
import { ARCHIVE_FORMAT, casesIn } from './archive.ts';
import { DATABASE_FILE, isDamage, setAsideFolders, writing, type Store } from './database.ts';
import { insertEntries, readLog, WORKSPACE } from './log.ts';
import { formatOf } from './migrations.ts';
import { chainSchema, checkedRecord, holdsAllOf, takeIn, takeOut, type PortableCase } from './portable-case.ts';
import { settingsPath } from './preferences.ts';
import { adoptPseudonymKey, PSEUDONYM_KEY_BYTES } from './pseudonym-key.ts';
import { restoreRules } from './safelist-edits.ts';
import { updateSettings } from './settings-file.ts';

const workspaceSchema = z.object({
  settings: settingsSchema.partial(),
  safelist: z.array(ruleSchema),
  log: chainSchema,
  pseudonymKey: z.instanceof(Uint8Array).nullable(),
});

const nothingRestored = (): Restoration => ({ restored: [], present: 0, failures: [], rules: 0, settings: false });

/** Takes a backup, or the folder into which a damaged database was set aside. */
export function restoreBackup(store: Store, path: string): Restoration {
  if (statSync(path).isDirectory()) return salvage(store, path);
  return readColumnFile(path, ARCHIVE_FORMAT, (file) => {
    if (!file.names.includes('workspace')) {
      throw new InputError(`${path} is one exported case, not a backup. Import it instead ("gct case import").`);
    }
    const stored = file.read('workspace');
    if (!z.validate(workspaceSchema, stored)) throw new InputError(`${path} is not as GCT Workbench writes a backup.`);
    const { settings, safelist, log, pseudonymKey } = workspaceSchema.parse(stored);
    writing(store, () => readLog(store, WORKSPACE).length === 0 && insertEntries(store, WORKSPACE, log));
    const lacksSettings = !existsSync(settingsPath()) && Object.keys(settings).length > 0;
    if (lacksSettings) updateSettings(settings);
    if (pseudonymKey?.length === PSEUDONYM_KEY_BYTES) adoptPseudonymKey(pseudonymKey);
    const rules = restoreRules(store, safelist);
    return { ...restoreCases(store, casesIn(file), `the backup ${basename(path)}`), rules, settings: lacksSettings };
  });
}

/** Salvages every database that was set aside. One that cannot be read does not cost the others. */
export function salvageAll(store: Store): Restoration {
  const all = nothingRestored();
  for (const folder of setAsideFolders()) {
    try {
      const { restored, present, failures } = salvage(store, folder);
      all.restored.push(...restored);
      all.present += present;
      all.failures.push(...failures);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      all.failures.push(error.message);
    }
  }
  return all;
}

/** One unreadable case does not cost the others. */
function restoreCases(store: Store, readers: (() => PortableCase)[], origin: string): Restoration {
  const outcome = nothingRestored();
  for (const [index, read] of readers.entries()) {
    try {
      const portable = read();
      if (holdsAllOf(store, portable.record)) outcome.present++;
      else outcome.restored.push(takeIn(store, portable, origin));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcome.failures.push(`Case ${index + 1} of ${readers.length}: ${error.message}`);
    }
  }
  return outcome;
}

function salvage(store: Store, folder: string): Restoration {
  const path = join(folder, DATABASE_FILE);
  if (!existsSync(path)) throw new InputError(`${folder} holds no ${DATABASE_FILE}. Give a backup file.`);
  const old = { ...store, folder, db: new Database(path, { readonly: true }) };
  // Damage there must not be taken for damage to the database in use.
  const fromOld = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch (error) {
      throw isDamage(error) ? new InputError(`${path} cannot be read there. Restore a backup instead.`) : error;
    }
  };
  try {
    if (fromOld(() => formatOf(old.db)) === 0)
      throw new InputError(`${path} is empty. Put a good copy in its place, or restore a backup instead.`);
    const ids = fromOld(() => old.db.prepare<[], string>('SELECT id FROM cases ORDER BY updated_at').pluck().all());
    const readers = ids.map((id) => (): PortableCase => {
      const { record, readResult } = fromOld(() => takeOut(old, id));
      return { record: checkedRecord(record), readResult: (analysisId) => fromOld(() => readResult(analysisId)) };
    });
    return restoreCases(store, readers, `the damaged database in ${basename(folder)}`);
  } finally {
    old.db.close();
  }
}
