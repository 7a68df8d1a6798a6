import { z } from 'zod';
import { ruleSchema } from '../safelist-schema.ts';
import type { Preferences, RuleDraft, SafelistRule } from '../safelist.ts';
import { FILE_SETTINGS, type FileSetting, type Settings } from '../settings.ts';
import { inEngine } from './channel.ts';
import { fileToRead } from './files.ts';

export type SettingsChanges = Partial<Omit<Settings, FileSetting>>;

/** What the user typed is checked by the store, whose messages say what is wrong with it. */
const typed = <Value>(): z.ZodType<Value, Value> =>
  z.record(z.string(), z.unknown()) as z.ZodType as z.ZodType<Value, Value>;

const namesNoFile = (changes: object): boolean => FILE_SETTINGS.every((key) => !(key in changes));
const inCase = z.object({ caseId: z.uuid().optional().describe('The open case, whose log records the change') });

export const preferenceChannels = {
  'preferences.read': inEngine(z.void()).returns<Preferences>(),
  'settings.update': inEngine(typed<SettingsChanges>().refine(namesNoFile)).returns<Settings>(),
  'settings.setFile': inEngine(
    z.object({ key: z.enum(FILE_SETTINGS), file: fileToRead.nullable() }),
  ).returns<Settings>(),
  'safelist.add': inEngine(inCase.extend({ draft: typed<RuleDraft>() })).returns<SafelistRule>(),
  'safelist.remove': inEngine(inCase.extend({ ruleId: ruleSchema.shape.id })).returns<SafelistRule>(),
  'safelist.restore': inEngine(inCase.extend({ rule: ruleSchema })).returns<number>(),
};
