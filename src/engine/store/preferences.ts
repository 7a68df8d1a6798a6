import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Preferences } from '../../shared/safelist.ts';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';

export const settingsPath = (dataDir: string): string => join(dataDir, 'settings.json');
export const safelistPath = (dataDir: string): string => join(dataDir, 'safelist.json');

/** Creates nothing, and loads the validating code only if there is a file to validate. */
export async function readPreferences(dataDir: string): Promise<Preferences> {
  if (!existsSync(settingsPath(dataDir)) && !existsSync(safelistPath(dataDir))) {
    return { settings: DEFAULT_SETTINGS, safelist: [] };
  }
  const [{ readSettings }, { readSafelist }] = await Promise.all([
    import('./settings-file.ts'),
    import('./safelist-file.ts'),
  ]);
  return { settings: readSettings(dataDir), safelist: readSafelist(dataDir) };
}
