import { existsSync } from 'node:fs';
import type { Preferences } from '../../shared/safelist.ts';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { dataPath } from '../paths.ts';

export const settingsPath = (): string => dataPath('settings.json');
export const safelistPath = (): string => dataPath('safelist.json');

/** Creates nothing, and loads the validating code only if there is a file to validate. */
export async function readPreferences(): Promise<Preferences> {
  if (!existsSync(settingsPath()) && !existsSync(safelistPath())) {
    return { settings: DEFAULT_SETTINGS, safelist: [] };
  }
  const [{ readSettings }, { readSafelist }] = await Promise.all([
    import('./settings-file.ts'),
    import('./safelist-file.ts'),
  ]);
  return { settings: readSettings(), safelist: readSafelist() };
}
