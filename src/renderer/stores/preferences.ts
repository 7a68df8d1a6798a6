import { useEventListener, usePreferredDark } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, type Ref } from 'vue';
import type { Theme } from '../../shared/colours.ts';
import type { FileHandle } from '../../shared/ipc/files.ts';
import type { SettingsChanges } from '../../shared/ipc/preferences.ts';
import type { SafelistRule } from '../../shared/safelist.ts';
import { DEFAULT_SETTINGS, type FileSetting } from '../../shared/settings.ts';
import { call } from '../ipc.ts';
import { attempt } from '../ui/toasts.ts';

/** Every view is derived from these values, so an equal one must not replace them. */
export function replaceIfChanged<Value>(target: Ref<Value>, value: Value): void {
  if (JSON.stringify(target.value) !== JSON.stringify(value)) target.value = value;
}

export const usePreferences = defineStore('preferences', () => {
  const settings = shallowRef(DEFAULT_SETTINGS);
  const safelist = shallowRef<SafelistRule[]>([]);
  /** Why the files could not be read. */
  const problem = shallowRef<unknown>(null);
  const systemIsDark = usePreferredDark();

  const zone = computed(() => settings.value.timeZone);
  const theme = computed<Theme>(() => {
    if (settings.value.theme !== 'system') return settings.value.theme;
    return systemIsDark.value ? 'dark' : 'light';
  });

  async function load(): Promise<void> {
    try {
      const stored = await call('preferences.read');
      replaceIfChanged(settings, stored.settings);
      replaceIfChanged(safelist, stored.safelist);
      problem.value = null;
    } catch (error) {
      const isNews = !problem.value;
      problem.value = error;
      if (isNews) throw error;
    }
  }

  async function update(changes: SettingsChanges): Promise<void> {
    replaceIfChanged(settings, await call('settings.update', changes));
  }

  async function setFile(key: FileSetting, file: FileHandle | null): Promise<void> {
    settings.value = await call('settings.setFile', { key, file });
  }

  /** Shows the effect of a sensitivity without storing it. */
  function previewSensitivity(sensitivity: number): void {
    settings.value = { ...settings.value, sensitivity };
  }

  // The command line or an editor may have changed the files meanwhile.
  useEventListener(window, 'focus', () => attempt(load));

  return { settings, safelist, problem, zone, theme, load, update, setFile, previewSensitivity };
});
