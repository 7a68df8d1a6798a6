import { InputError, type Failure } from '../shared/errors.ts';

const DISK_FULL = 'the disk is full. Free some space and try again';
const DENIED = 'permission denied. Check who owns it, or choose another place';

/** What the surroundings can do to any read or write, by the start of Node's or SQLite's error code. */
const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'a part of that path is not a folder',
  EEXIST: 'a file of that name is in the way',
  EISDIR: 'it is a folder, not a file',
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: 'the disk is read-only. Choose another place',
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EIO: 'the disk reported an error',
  SQLITE_FULL: DISK_FULL,
  SQLITE_IOERR: 'the disk is full or failing. Free some space and try again',
  SQLITE_READONLY: 'it is read-only. Make it writable, or choose another with --data-dir',
  SQLITE_CANTOPEN: 'its database cannot be opened. Make it writable, or choose another with --data-dir',
  SQLITE_BUSY: 'another program is writing to it. Try again',
};

/** Puts whatever was thrown into words for the user. */
export function explainFailure(error: unknown): Failure {
  if (error instanceof InputError) return { kind: 'input', message: error.message };
  const { name, message, code, path } = Object(error) as NodeJS.ErrnoException;
  if (name === 'AbortError') return { kind: 'cancelled', message: 'Cancelled.' };
  const known = Object.keys(CAUSES).find((prefix) => String(code).startsWith(prefix));
  if (!known) return { kind: 'fault', message: `Something went wrong inside GCT Workbench: ${message ?? error}` };
  const subject = path ?? (known.startsWith('SQLITE') ? 'the data folder' : 'the file');
  return { kind: 'input', message: `Cannot use ${subject}: ${CAUSES[known]}.` };
}
