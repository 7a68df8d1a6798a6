import { randomBytes } from 'node:crypto';
import type { Stats } from 'node:fs';
import { open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../shared/errors.ts';
import { dataPath } from './paths.ts';

const OWN_FILES = ['cases.db', 'settings.json', 'safelist.json', 'pseudonyms.key'];

export interface Destination {
  path: string;
  overwrite?: boolean;
}

export type Content = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Called before the work too, so that nobody waits for an analysis only to be refused. */
export async function checkDestination({ path, overwrite }: Destination, captures: string[]): Promise<void> {
  const statOf = (file: string): Promise<Stats | null> => stat(file).catch(() => null);
  const existing = await statOf(path);
  if (!existing) {
    if (!(await statOf(dirname(path)))?.isDirectory()) throw new InputError(`There is no folder ${dirname(path)}.`);
    return;
  }
  if (!existing.isFile()) throw new InputError(`${path} is not a file. Give the name of a file to write.`);
  const isAmong = async (files: string[]): Promise<boolean> =>
    (await Promise.all(files.map(statOf))).some((file) => file?.ino === existing.ino && file.dev === existing.dev);
  if (await isAmong(captures)) throw new InputError(`${path} is the capture itself. Choose another name.`);
  if (await isAmong(OWN_FILES.map((name) => dataPath(name))))
    throw new InputError(`${path} is where GCT Workbench keeps its own data. Choose another name.`);
  if (!overwrite) throw new InputError(`${path} exists. Choose another name, or add --force.`);
}

/** The file appears whole or not at all, readable by its owner alone. */
export async function saveFile({ path, overwrite }: Destination, content: Content): Promise<void> {
  const partial = join(dirname(path), `.gct-${randomBytes(6).toString('hex')}.partial`);
  try {
    await writeFile(partial, content, { flag: 'wx', mode: 0o600, flush: true });
    // Claims the name, in case a file has appeared since the check. A hard link would too, but not on every file system.
    if (!overwrite) await (await open(path, 'wx', 0o600)).close();
    await rename(partial, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).path === partial) (error as NodeJS.ErrnoException).path = path;
    throw error;
  } finally {
    await rm(partial, { force: true });
  }
}
