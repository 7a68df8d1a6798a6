import { z } from 'zod';
import { inMain } from './channel.ts';

/** All that the page learns of a file that the user chose. */
export interface FileHandle {
  handle: string;
  name: string;
}

export interface FileGrant {
  path: string;
  access: 'read' | 'write';
}

/** By handle. Only main fills it, so only there do the schemas below accept anything. */
export const fileGrants = new Map<string, FileGrant>();

const grantedFile = (...allowed: FileGrant['access'][]): z.ZodType<string, FileHandle> =>
  z.object({ handle: z.string(), name: z.string() }).transform(({ handle }, context) => {
    const grant = fileGrants.get(handle);
    if (grant && allowed.includes(grant.access)) return grant.path;
    context.addIssue('the user has not chosen this file for this purpose');
    return z.NEVER;
  });

/** The page sends a handle from `files.open`, a drop or a launch; the handler receives its path. */
export const fileToRead = grantedFile('read');
/** The page sends a handle from `files.save`; the handler receives its path. */
export const fileToWrite = grantedFile('write');

const title = z.string().max(200);
const filters = z.array(z.object({ name: title, extensions: z.array(z.string().max(20)).max(50) })).max(20);

export const fileChannels = {
  /** Empty when the user cancels. */
  'files.open': inMain(
    z.object({ title, filters: filters.optional(), multiple: z.boolean().optional(), folder: z.boolean().optional() }),
  ).returns<FileHandle[]>(),
  /** Null when the user cancels. */
  'files.save': inMain(
    z.object({ title, defaultName: z.string().max(255), filters: filters.optional() }),
  ).returns<FileHandle | null>(),
  /** Saves what the page itself has made, such as a picture. */
  'files.write': inMain(
    z.object({ file: fileToWrite, content: z.union([z.string(), z.instanceof(Uint8Array)]) }),
  ).returns(),
  'files.reveal': inMain(grantedFile('read', 'write')).returns(),
};

export interface FileEvents {
  /** From the command line, a second launch or the file manager. */
  'files.opened': FileHandle[];
}
