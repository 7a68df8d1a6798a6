import { readFile, stat } from 'node:fs/promises';
import { inflateSync } from 'node:zlib';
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
const MAX_PIXEL_BYTES = 100_000_000;
const SIGNATURES = { png: '89504e470d0a1a0a', jpeg: 'ffd8ff' };

/** As a data URL. SVG is not taken, since it can hold scripts and links. */
export async function readLogo(path: string): Promise<string> {
  const bytes = await readSmallFile(path, 'logo', MAX_LOGO_BYTES);
  const [type] =
    Object.entries(SIGNATURES).find(([, signature]) => bytes.toString('hex', 0, 8).startsWith(signature)) ?? [];
  if (!type) throw new InputError(`The logo ${path} is neither a PNG nor a JPEG picture.`);
  if (type === 'png' && !unpacks(bytes))
    throw new InputError(`The logo ${path} is damaged or too large. Save it again.`);
  return `data:image/${type};base64,${bytes.toString('base64')}`;
}

/** The PDF writer unpacks a PNG in a callback, where a failure would end the process. */
function unpacks(png: Buffer): boolean {
  const packed: Buffer[] = [];
  for (let at = 8; at + 12 <= png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      packed.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  try {
    return inflateSync(Buffer.concat(packed), { maxOutputLength: MAX_PIXEL_BYTES }).length > 0;
  } catch {
    return false;
  }
}
