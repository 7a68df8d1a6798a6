import { watchEffect } from 'vue';
import { ATTACK_TYPE_COLOURS, NEUTRAL_COLOURS, SEVERITY_COLOURS } from '../../shared/colours.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';

/** Keeps the page's tokens in step with the chosen theme. */
export function useTheme(): void {
  const preferences = usePreferences();
  const { dataset, style } = document.documentElement;

  function define(prefix: string, colours: Record<string, string>): void {
    for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${prefix}-${name}`, colour);
  }

  watchEffect(() => void call('app.setTheme', preferences.settings.theme));
  watchEffect(() => {
    dataset.theme = preferences.theme;
    define('type', ATTACK_TYPE_COLOURS[preferences.theme]);
    define('severity', SEVERITY_COLOURS[preferences.theme]);
    style.setProperty('--neutral', NEUTRAL_COLOURS[preferences.theme]);
  });
}
