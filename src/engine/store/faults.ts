import { InputError } from '../../shared/errors.ts';

export const errorCode = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');

const CAUSES: [code: RegExp, explain: (place: string) => string][] = [
  [
    /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))$/,
    (place) =>
      `There is no room on the disk for ${place}. What was saved before is safe. Free some space and try again.`,
  ],
  [
    /^(EROFS|EACCES|EPERM|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/,
    (place) => `${place} is read-only or belongs to another user. Change its permissions, or choose another folder.`,
  ],
  [/^ENOENT$/, (place) => `${place} does not exist, or its folder does not.`],
  [/^EISDIR$/, (place) => `${place} is a folder, where a file is needed.`],
  [/^(ENOTDIR|EEXIST)$/, (place) => `A file is in the way of ${place}.`],
  [/^SQLITE_BUSY/, (place) => `Another program keeps ${place} locked. Try again when it has finished.`],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    (place) =>
      `The case database in ${place} is damaged. "gct case restore-backup FILE" sets it aside and restores a backup.`,
  ],
];

/** Runs work on a file or folder, and turns the faults that a user can mend into messages. */
export function explainingFaults<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const explain = CAUSES.find(([code]) => code.test(errorCode(error)))?.[1];
    throw explain ? new InputError(explain(place), { cause: error }) : error;
  }
}
