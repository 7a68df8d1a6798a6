import { readdirSync, statSync, type Stats } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../shared/errors.ts';

export const STANDARD_INPUT = '-';

export interface Input {
  /** Absolute, or "-". */
  path: string;
  name: string;
  /** Null for a pipe, which can be read only once. */
  stats: Stats | null;
  /** The folder that it was found in, if it was not named itself. */
  folder?: string;
}

const SYSTEM_CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'you have no permission to read it',
  EPERM: 'you have no permission to read it',
  EBUSY: 'another program has locked it',
  ELOOP: 'it is a link that leads back to itself',
  EIO: 'the disk reported a read error',
};

/** An input that cannot be used. */
export class UnusableInput extends InputError {
  readonly why: string;

  constructor(name: string, why: string) {
    super(`Cannot read ${name}: ${why}.`);
    this.why = why;
  }
}

/** Puts the file's name on a reader's or the system's error. Other errors stay as they are. */
export function explainFailure(name: string, error: unknown): unknown {
  if (error instanceof UnusableInput) return error;
  if (error instanceof InputError) return new UnusableInput(name, error.message);
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  return code && syscall ? new UnusableInput(name, SYSTEM_CAUSES[code] ?? message) : error;
}

/** The files behind the paths, each once. A folder stands for the files directly in it. */
export function listInputs(paths: string[], skip: (name: string, why: string) => void): Input[] {
  if (paths.length === 0) throw new InputError('No capture was given.');
  const inputs = paths.flatMap((path): Input[] => {
    if (path === STANDARD_INPUT) return [{ path, name: 'standard input', stats: null }];
    try {
      const input = describe(resolve(path));
      return statSync(path).isDirectory() ? listFolder(input.path, skip) : [input];
    } catch (error) {
      throw explainFailure(path, error);
    }
  });
  return [...new Map(inputs.map((input) => [input.path, input])).values()];
}

function describe(path: string): Input {
  const stats = statSync(path);
  if (stats.isCharacterDevice() || stats.isBlockDevice()) throw new InputError('it is a device, not a file');
  return { path, name: basename(path), stats: stats.isFile() ? stats : null };
}

function listFolder(folder: string, skip: (name: string, why: string) => void): Input[] {
  const byNumber = new Intl.Collator('en', { numeric: true });
  const names = readdirSync(folder).filter((name) => !name.startsWith('.'));
  return names.sort(byNumber.compare).flatMap((name) => {
    try {
      const input = describe(join(folder, name));
      if (input.stats) return [{ ...input, folder }];
      skip(name, 'it is not a file, and folders inside a folder are not searched');
    } catch (error) {
      const failure = explainFailure(name, error);
      if (!(failure instanceof UnusableInput)) throw failure;
      skip(name, failure.why);
    }
    return [];
  });
}

export function assertUnchanged({ path, name, stats }: Input): void {
  if (!stats) return;
  const now = statSync(path, { throwIfNoEntry: false });
  if (!now) throw new UnusableInput(name, 'it was moved or deleted while it was being read');
  if (now.size !== stats.size || now.mtimeMs !== stats.mtimeMs) {
    throw new UnusableInput(
      name,
      'it changed while it was being read. Stop the capture or copy the file, then try again',
    );
  }
}
