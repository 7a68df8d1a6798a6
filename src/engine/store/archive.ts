// An exported case and a backup are the same kind of file. Its names are only ever keys, never paths.
import { basename, resolve } from 'node:path';
import type { ImportedCase } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { encodeColumnFile, readColumnFile, type ColumnFile, type FileFormat } from '../column-file.ts';
import { checkDestination, saveFile, type Destination } from '../save-file.ts';
import { allCases, getCase, readAnalyses } from './cases.ts';
import type { Store } from './database.ts';
import { logEvent, readLog, WORKSPACE } from './log.ts';
import { analysesOf, checkedRecord, takeIn, takeOut, type PortableCase } from './portable-case.ts';
import { storedPseudonymKey } from './pseudonym-key.ts';
import { readSafelist } from './safelist-file.ts';
import { readChosenSettings } from './settings-file.ts';

export const ARCHIVE_FORMAT: FileFormat = { kind: 'case archive', version: 1 };

type Parts = Iterable<[string, unknown]>;

function* partsOfCase(store: Store, caseId: string): Parts {
  const { record, readResult } = takeOut(store, caseId);
  yield [`case/${caseId}`, record];
  for (const { id } of analysesOf(record)) {
    const bytes = readResult(id);
    if (bytes) yield [`result/${caseId}/${id}`, bytes];
  }
}

/** Only one result is in memory at a time. */
async function writeArchive(store: Store, destination: Destination, parts: Parts): Promise<void> {
  const captures = allCases(store).flatMap(({ id }) => readAnalyses(store, id).flatMap((entry) => entry.captures));
  await checkDestination(
    destination,
    captures.map(({ path }) => path),
  );
  await saveFile(destination, encodeColumnFile(ARCHIVE_FORMAT, parts));
}

export async function exportCase(store: Store, caseId: string, destination: Destination): Promise<void> {
  const { id } = getCase(store, caseId);
  await writeArchive(store, destination, partsOfCase(store, id));
  logEvent(store, id, 'export', `Exported the case to ${resolve(destination.path)}`);
}

/** Every case, the trash included, and what belongs to none. Returns how many cases. */
export async function backUp(store: Store, destination: Destination): Promise<number> {
  const cases = allCases(store).reverse();
  function* parts(): Parts {
    yield [
      'workspace',
      {
        settings: readChosenSettings(),
        safelist: readSafelist(),
        log: readLog(store, WORKSPACE),
        pseudonymKey: storedPseudonymKey(),
      },
    ];
    for (const { id } of cases) yield* partsOfCase(store, id);
  }
  await writeArchive(store, destination, parts());
  logEvent(store, WORKSPACE, 'export', `Backed up ${plural(cases.length, 'case')} to ${resolve(destination.path)}`);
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
