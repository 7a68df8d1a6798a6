<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import type { FileSetting } from '../../shared/settings.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, UiButton, UiIconButton } from '../ui/index.ts';
import SettingRow from './SettingRow.vue';

const { name, label, extensions } = defineProps<{
  name: FileSetting;
  label: string;
  hint: string;
  extensions: string[];
}>();
const preferences = usePreferences();
const path = computed(() => preferences.settings[name]);

async function choose(): Promise<void> {
  const [file] = await call('files.open', { title: label, filters: [{ name: label, extensions }] });
  if (file) await preferences.setFile(name, file);
}
</script>

<template>
  <SettingRow :label="label" :hint="hint">
    <div class="row">
      <span class="grow truncate" :class="{ muted: !path }" :title="path ?? undefined">{{
        path?.split(/[\\/]/).at(-1) ?? 'None'
      }}</span>
      <UiIconButton v-if="path" :icon="X" label="Use none" @click="attempt(() => preferences.setFile(name, null))" />
      <UiButton @click="attempt(choose)">Choose…</UiButton>
    </div>
  </SettingRow>
</template>
