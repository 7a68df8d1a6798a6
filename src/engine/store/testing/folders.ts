import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { dataPath } from '../../paths.ts';

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'gct-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Moves on to a data folder that does not exist yet, as on another computer. */
export function useNewDataFolder(): void {
  process.env.GCT_DATA_DIR = join(scratchFolder(), 'data');
}

export const resultFiles = (): string[] =>
  readdirSync(dataPath('results'), { recursive: true, encoding: 'utf8' }).filter((name) => name !== 'claims');
