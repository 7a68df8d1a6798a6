import { withStore } from '../../../engine/store/index.ts';
import { readPreferences } from '../../../engine/store/preferences.ts';
import { addRule, removeRule, restoreRules } from '../../../engine/store/safelist-edits.ts';
import { updateSettings } from '../../../engine/store/settings-file.ts';
import type { preferenceChannels } from '../../../shared/ipc/preferences.ts';
import type { Handlers } from '../types.ts';

export const preferenceHandlers: Handlers<typeof preferenceChannels, 'engine'> = {
  'preferences.read': readPreferences,
  'settings.update': (changes) => updateSettings(changes),
  'settings.setFile': ({ key, file }) => updateSettings({ [key]: file }),
  'safelist.add': ({ draft, caseId }) => withStore((store) => addRule(store, draft, caseId)),
  'safelist.remove': ({ ruleId, caseId }) => withStore((store) => removeRule(store, ruleId, caseId)),
  'safelist.restore': ({ rule, caseId }) => withStore((store) => restoreRules(store, [rule], caseId)),
};
