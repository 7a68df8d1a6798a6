import { settingsSchema } from '../../shared/settings-schema.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { formatSchema, readJsonFile, updateJsonFile } from './json-file.ts';
import { settingsPath } from './preferences.ts';
import { validated } from './validate.ts';

const changesSchema = settingsSchema.partial();
const fileSchema = changesSchema.extend({ format: formatSchema });

export function readSettings(dataDir: string): Settings {
  const chosen = readJsonFile(settingsPath(dataDir), fileSchema);
  delete chosen.format;
  return { ...DEFAULT_SETTINGS, ...chosen };
}

/** A file that cannot be read is never written over. */
export function updateSettings(dataDir: string, changes: Partial<Settings>): Settings {
  const checked = validated(changesSchema, changes, () => 'Not saved');
  readSettings(dataDir);
  updateJsonFile(settingsPath(dataDir), checked);
  return readSettings(dataDir);
}
