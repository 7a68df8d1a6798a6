// An exported case and a backup are the same kind of file. Its names are only ever keys, never paths.
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { ImportedCase } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { encodeColumnFile, readColumnFile, type ColumnFile, type FileFormat } from '../column-file.ts';
import { allCases, getCase } from './cases.ts';
import type { Store } from './database.ts';
import { logEvent, readLog, WORKSPACE } from './log.ts';
import { analysesOf, checkedRecord, takeIn, takeOut, type PortableCase } from './portable-case.ts';
import { readSafelist } from './safelist-file.ts';
import { readChosenSettings } from './settings-file.ts';

export const ARCHIVE_FORMAT: FileFormat = { kind: 'case archive', version: 1 };

type Parts = Iterable<[string, unknown]>;

export interface ArchiveTarget {
  path: string;
  overwrite?: boolean;
}

function* partsOfCase(store: Store, caseId: string): Parts {
  const { record, readResult } = takeOut(store, caseId);
  yield [`case/${caseId}`, record];
  for (const { id } of analysesOf(record)) {
    const bytes = readResult(id);
    if (bytes) yield [`result/${caseId}/${id}`, bytes];
  }
}

/** The file appears whole or not at all. Only one result is in memory at a time. */
function writeArchive({ path, overwrite }: ArchiveTarget, parts: Parts): void {
  if (!overwrite && existsSync(path)) throw new InputError(`${path} exists. Choose another name, or add --force.`);
  const partial = `${path}.partial`;
  // What a killed export left is of no use, and may be readable by others.
  rmSync(partial, { force: true });
  const descriptor = openSync(partial, 'wx', 0o600);
  try {
    try {
      for (const chunk of encodeColumnFile(ARCHIVE_FORMAT, parts)) writeFileSync(descriptor, chunk);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function exportCase(store: Store, caseId: string, target: ArchiveTarget): void {
  const { id } = getCase(store, caseId);
  writeArchive(target, partsOfCase(store, id));
  logEvent(store, id, 'export', `Exported the case to ${resolve(target.path)}`);
}

/** Every case, the trash included, with the settings, the safelist and the workspace's log. Returns how many cases. */
export function backUp(store: Store, target: ArchiveTarget): number {
  const cases = allCases(store).reverse();
  function* parts(): Parts {
    yield ['workspace', { settings: readChosenSettings(), safelist: readSafelist(), log: readLog(store, WORKSPACE) }];
    for (const { id } of cases) yield* partsOfCase(store, id);
  }
  writeArchive(target, parts());
  logEvent(store, WORKSPACE, 'export', `Backed up ${plural(cases.length, 'case')} to ${resolve(target.path)}`);
  return cases.length;
}

/** A function for each case in the archive, which reads and checks it. */
export function casesIn(file: ColumnFile): (() => PortableCase)[] {
  const names = new Set(file.names);
  return file.names
    .filter((name) => name.startsWith('case/'))
    .map((name) => () => {
      const record = checkedRecord(file.read(name));
      const readResult = (analysisId: string): Uint8Array | null => {
        const part = `result/${record.id}/${analysisId}`;
        const bytes = names.has(part) && file.read(part);
        return bytes instanceof Uint8Array ? bytes : null;
      };
      return { record, readResult };
    });
}

export function importCase(store: Store, path: string): ImportedCase {
  return readColumnFile(path, ARCHIVE_FORMAT, (file) => {
    const cases = casesIn(file);
    if (cases.length !== 1 || file.names.includes('workspace')) {
      throw new InputError(
        `${path} is a backup, not one exported case. Restore it instead ("gct case restore-backup").`,
      );
    }
    return takeIn(store, cases[0](), basename(path));
  });
}
