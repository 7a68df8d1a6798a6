import { isDeepStrictEqual } from 'node:util';
import { caseFieldsSchema, type Case, type CaseFields } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { getCase } from './cases.ts';
import { claimResult } from './claims.ts';
import { writing, type Store } from './database.ts';
import { change } from './items.ts';
import { logEvent, readLog, WORKSPACE } from './log.ts';
import { validated } from '../validate.ts';

const shown = (value: CaseFields[keyof CaseFields]): string =>
  value?.length ? `"${[value].flat().join(', ')}"` : 'none';

export function updateCase(store: Store, caseId: string, changes: Partial<CaseFields>): Case {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  return writing(store, () => {
    const before = getCase(store, caseId);
    const after = validated(caseFieldsSchema, { ...before, ...given }, () => 'Not saved');
    after.tags = [...new Set(after.tags)];
    const differences = (Object.keys(after) as (keyof CaseFields)[])
      .filter((field) => !isDeepStrictEqual(before[field], after[field]))
      .map((field) => `${field} from ${shown(before[field])} to ${shown(after[field])}`);
    if (differences.length) rewrite(store, { ...before, ...after }, `Changed ${differences.join('; ')}`);
    return getCase(store, caseId);
  });
}

export function setTrashed(store: Store, caseId: string, trashed: boolean): Case {
  return writing(store, () => {
    const before = getCase(store, caseId);
    if ((before.trashedAt !== null) !== trashed) {
      const text = trashed ? 'Moved the case to the trash' : 'Took the case out of the trash';
      rewrite(store, { ...before, trashedAt: trashed ? store.now() : null }, text);
    }
    return getCase(store, caseId);
  });
}

function rewrite(store: Store, { id, updatedAt, ...value }: Case, text: string): void {
  change(store, id, { kind: 'case', key: '', value, text });
}

/** Deletes a case that is in the trash for good. Its captures are the user's own files, and stay. */
export function purgeCase(store: Store, caseId: string): void {
  const { db } = store;
  const claims: (() => void)[] = [];
  try {
    writing(store, () => {
      const { title, trashedAt } = getCase(store, caseId);
      if (trashedAt === null) throw new InputError(`"${title}" is not in the trash. Move it there first.`);
      const files = db.prepare<[string], string>('SELECT file FROM results WHERE case_id = ?').pluck().all(caseId);
      for (const file of files) claims.push(claimResult(store, file));
      const head = readLog(store, caseId).at(-1)?.hash;
      db.prepare('DELETE FROM cases WHERE id = ?').run(caseId);
      db.prepare('DELETE FROM log WHERE case_id = ?').run(caseId);
      // Until it is rewritten, the index only marks the case's words as deleted.
      db.exec("INSERT INTO search (search) VALUES ('optimize')");
      logEvent(store, WORKSPACE, 'purge', `Deleted the case "${title}" (${caseId}), whose log ended in ${head}`);
    });
  } finally {
    for (const settle of claims) settle();
  }
}
