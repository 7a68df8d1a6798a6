import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { InputError } from '../../shared/errors.ts';
import { dataFolder, dataPath } from '../paths.ts';

export const PSEUDONYM_KEY_BYTES = 32;

const keyPath = (): string => dataPath('pseudonyms.key');

export const storedPseudonymKey = (): Uint8Array | null => (existsSync(keyPath()) ? readFileSync(keyPath()) : null);

/** Never replaces a key: reports may have been sent with its pseudonyms. */
export function adoptPseudonymKey(key: Uint8Array): void {
  dataFolder();
  if (!existsSync(keyPath())) writeFileSync(keyPath(), key, { flag: 'wx', mode: 0o600, flush: true });
}

/** Made on first use and then kept, so that a host has the same pseudonym in every report from this data folder. */
export function pseudonymKey(): Uint8Array {
  adoptPseudonymKey(randomBytes(PSEUDONYM_KEY_BYTES));
  const key = storedPseudonymKey();
  if (key?.length === PSEUDONYM_KEY_BYTES) return key;
  throw new InputError(`${keyPath()} is damaged. Delete it to start with new pseudonyms.`);
}
