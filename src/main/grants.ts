import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { fileGrants, type FileGrant, type FileHandle } from '../shared/ipc/files.ts';

/** Lets the page name a file in its requests, without learning its path. */
export function grantFile(path: string, access: FileGrant['access']): FileHandle {
  const handle = randomUUID();
  fileGrants.set(handle, { path, access });
  return { handle, name: basename(path) };
}
