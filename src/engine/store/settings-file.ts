import { z } from 'zod';
import { settingsSchema } from '../../shared/settings-schema.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { thresholdsWith } from '../findings/thresholds.ts';
import { formatSchema, readJsonFile, updateJsonFile } from './json-file.ts';
import { settingsPath } from './preferences.ts';
import { validated } from '../validate.ts';

const changesSchema = settingsSchema.partial();
// The format is checked first: a newer one explains whatever else is wrong.
const fileSchema = z.strictObject({ format: formatSchema, ...changesSchema.shape });

/** Only those that the file gives. */
export function readChosenSettings(): Partial<Settings> {
  const { format, ...chosen } = readJsonFile(settingsPath(), fileSchema);
  return chosen;
}

export const readSettings = (): Settings => ({ ...DEFAULT_SETTINGS, ...readChosenSettings() });

/** Refuses a threshold that no detector has. A file that cannot be read is never written over. */
export function updateSettings(changes: Partial<Settings>): Settings {
  const checked = validated(changesSchema, changes, () => 'Not saved');
  thresholdsWith(checked.thresholds);
  readSettings();
  updateJsonFile(settingsPath(), checked);
  return readSettings();
}
