import { usePreferredDark } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Theme } from '../../shared/colours.ts';
import type { SafelistRule } from '../../shared/safelist.ts';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';

export const usePreferences = defineStore('preferences', () => {
  const settings = shallowRef(DEFAULT_SETTINGS);
  const safelist = shallowRef<SafelistRule[]>([]);
  const systemIsDark = usePreferredDark();

  const zone = computed(() => settings.value.timeZone);
  const theme = computed<Theme>(() => {
    if (settings.value.theme !== 'system') return settings.value.theme;
    return systemIsDark.value ? 'dark' : 'light';
  });

  return { settings, safelist, zone, theme };
});
