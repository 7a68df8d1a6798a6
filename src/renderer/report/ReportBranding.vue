<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { safeText } from '../../shared/format.ts';
import { REPORT_FORMATS } from '../../shared/report.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, UiButton, UiField, UiIconButton } from '../ui/index.ts';
import { useReportChoices } from './choices.ts';

const preferences = usePreferences();
const choices = useReportChoices();

const FILES = {
  logoFile: { noun: 'logo', filters: [{ name: 'Pictures', extensions: ['png', 'jpg', 'jpeg'] }] },
  reportTemplateFile: { noun: 'template', filters: undefined },
};

/** The file that the chosen format uses, if any. */
const key = computed(() => {
  if (choices.format === 'template') return 'reportTemplateFile';
  return REPORT_FORMATS[choices.format].pictures ? 'logoFile' : null;
});
const name = computed(() => key.value && preferences.settings[key.value]?.split(/[\\/]/).at(-1));

async function choose(setting: keyof typeof FILES): Promise<void> {
  const { noun, filters } = FILES[setting];
  const [file] = await call('files.open', { title: `Choose a ${noun}`, filters });
  if (file) await preferences.setFile(setting, file);
}

function rename(event: Event): void {
  void attempt(() => preferences.update({ organisation: (event.target as HTMLInputElement).value.trim() }));
}
</script>

<template>
  <div>
    <UiField label="Organisation">
      <input
        class="control"
        maxlength="200"
        placeholder="Who issues the report"
        :value="preferences.settings.organisation"
        @change="rename"
      />
    </UiField>
    <div v-if="key" class="row">
      <UiButton small @click="attempt(() => choose(key!))"
        >{{ name ? 'Change' : 'Choose a' }} {{ FILES[key].noun }}…</UiButton
      >
      <template v-if="name">
        <span class="grow truncate muted small">{{ safeText(name) }}</span>
        <UiIconButton
          small
          :icon="X"
          :label="`Remove the ${FILES[key].noun}`"
          @click="attempt(() => preferences.setFile(key!, null))"
        />
      </template>
    </div>
  </div>
</template>
