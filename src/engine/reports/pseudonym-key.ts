import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../shared/errors.ts';
import { dataFolder } from '../paths.ts';

const KEY_BYTES = 32;

/** Made on first use and then kept, so that a host has the same pseudonym in every report from this data folder. */
export function pseudonymKey(): Uint8Array {
  const path = join(dataFolder(), 'pseudonyms.key');
  if (!existsSync(path)) writeFileSync(path, randomBytes(KEY_BYTES), { flag: 'wx', mode: 0o600, flush: true });
  const key = readFileSync(path);
  if (key.length !== KEY_BYTES) throw new InputError(`${path} is damaged. Delete it to start with new pseudonyms.`);
  return key;
}
