import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../../shared/errors.ts';
import { formatBytes } from '../../shared/format.ts';

/** A file of the user's that goes into a report, refused unread if it is too large to be what it should be. */
export async function readSmallFile(path: string, what: string, limit: number): Promise<Buffer> {
  const file = await stat(path).catch(() => null);
  if (!file?.isFile())
    throw new InputError(`The ${what} ${path} is missing. Choose it again, or remove it in the settings.`);
  if (file.size > limit) throw new InputError(`The ${what} ${path} is larger than ${formatBytes(limit)}.`);
  return readFile(path);
}

const MAX_LOGO_BYTES = 5_000_000;
const SIGNATURES = { png: '89504e470d0a1a0a', jpeg: 'ffd8ff' };

/** As a data URL. SVG is not taken, since it can hold scripts and links. */
export async function readLogo(path: string): Promise<string> {
  const bytes = await readSmallFile(path, 'logo', MAX_LOGO_BYTES);
  const [type] =
    Object.entries(SIGNATURES).find(([, signature]) => bytes.toString('hex', 0, 8).startsWith(signature)) ?? [];
  if (!type) throw new InputError(`The logo ${path} is neither a PNG nor a JPEG picture.`);
  return `data:image/${type};base64,${bytes.toString('base64')}`;
}
