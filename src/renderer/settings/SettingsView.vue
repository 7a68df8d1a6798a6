<script setup lang="ts">
import { useAsyncState } from '@vueuse/core';
import { computed } from 'vue';
import { capitalise } from '../../shared/format.ts';
import { splitList } from '../../shared/identifiers.ts';
import { THEMES } from '../../shared/settings.ts';
import { backUpAll, restoreBackup } from '../cases/archives.ts';
import { call } from '../ipc.ts';
import { useNavigation } from '../stores/navigation.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, UiButton, UiPanel, UiSegmented, UiSelect, ViewFrame } from '../ui/index.ts';
import SavedInput from '../ui/SavedInput.vue';
import DeviceList from './DeviceList.vue';
import FileSetting from './FileSetting.vue';
import PreferencesProblem from './PreferencesProblem.vue';
import SensitivityControl from './SensitivityControl.vue';
import SettingRow from './SettingRow.vue';

const THEME_OPTIONS = THEMES.map((value) => ({ value, label: capitalise(value) }));

const preferences = usePreferences();
const navigation = useNavigation();
const { update } = preferences;
const settings = computed(() => preferences.settings);
const zones = computed(() =>
  [...new Set(['UTC', preferences.zone, ...Intl.supportedValuesOf('timeZone')])].map((value) => ({
    value,
    label: value.replaceAll('_', ' '),
  })),
);
const overrides = computed(() =>
  Object.entries(settings.value.thresholds).flatMap(([detector, values]) =>
    Object.entries(values).map(([name, value]) => `${detector}.${name} = ${value}`),
  ),
);
const { state: dataFolder } = useAsyncState(() => call('app.dataFolder'), '');
</script>

<template>
  <ViewFrame title="Settings" hint="Saved as you change them, and shared with the command line">
    <div class="settings stack">
      <PreferencesProblem />
      <UiPanel title="General">
        <SettingRow label="Theme">
          <UiSegmented
            class="theme"
            :model-value="settings.theme"
            label="Theme"
            :options="THEME_OPTIONS"
            @update:model-value="(theme) => attempt(() => update({ theme }))"
          />
        </SettingRow>
        <SettingRow label="Time zone" hint="For every time in the app; reports give it beside UTC">
          <UiSelect
            :model-value="settings.timeZone"
            aria-label="Time zone"
            :options="zones"
            @update:model-value="(timeZone) => attempt(() => update({ timeZone }))"
          />
        </SettingRow>
        <SettingRow label="Your name" hint="Stands beside your verdicts, notes and log entries">
          <SavedInput
            :value="settings.analyst"
            aria-label="Your name"
            maxlength="200"
            placeholder="Your user name on this computer"
            :save="(analyst) => update({ analyst })"
          />
        </SettingRow>
      </UiPanel>

      <UiPanel title="Detection">
        <SettingRow label="Sensitivity" hint="Moves the model's threshold. Named attacks always show.">
          <SensitivityControl />
        </SettingRow>
        <SettingRow label="Active model" hint="Scores the hosts of the next analysis">
          <div class="row">
            <span class="grow truncate">{{ settings.activeModel ?? 'The shipped model' }}</span>
            <UiButton @click="navigation.go('models')">Models</UiButton>
          </div>
        </SettingRow>
        <SettingRow
          v-if="overrides.length"
          label="Detector thresholds"
          hint="Changed in settings.json, or with gct settings set"
        >
          <code v-for="line in overrides" :key="line">{{ line }}</code>
        </SettingRow>
      </UiPanel>

      <UiPanel title="Network">
        <SettingRow label="Local networks" hint="Ranges that are yours. Applies from the next analysis.">
          <SavedInput
            :value="settings.localNetworks.join(', ')"
            aria-label="Local networks"
            placeholder="Found in the traffic"
            :save="(text) => update({ localNetworks: splitList(text) })"
          />
        </SettingRow>
        <SettingRow label="Gateways" hint="IP or MAC addresses of routers. Applies from the next analysis.">
          <SavedInput
            :value="settings.gateways.join(', ')"
            aria-label="Gateways"
            placeholder="Found in the traffic"
            :save="(text) => update({ gateways: splitList(text) })"
          />
        </SettingRow>
        <FileSetting
          name="geoIpFile"
          label="GeoIP or ASN database"
          hint="A MaxMind DB file, read on this computer only"
          :extensions="['mmdb']"
        />
      </UiPanel>

      <DeviceList />

      <UiPanel title="Reports">
        <SettingRow label="Organisation">
          <SavedInput
            :value="settings.organisation"
            aria-label="Organisation"
            maxlength="200"
            :save="(organisation) => update({ organisation })"
          />
        </SettingRow>
        <FileSetting
          name="logoFile"
          label="Logo"
          hint="PNG or JPEG, for PDF and HTML reports"
          :extensions="['png', 'jpg', 'jpeg']"
        />
        <FileSetting
          name="reportTemplateFile"
          label="Report template"
          hint="Your own layout for tickets"
          :extensions="['*']"
        />
      </UiPanel>

      <UiPanel title="Data">
        <SettingRow label="Data folder" hint="Readable by you alone">
          <code class="path">{{ dataFolder }}</code>
        </SettingRow>
        <SettingRow
          label="Backup"
          hint="All cases, the safelist and these settings in one file. Restoring only adds what is missing."
        >
          <div class="row">
            <UiButton @click="attempt(backUpAll)">Back up…</UiButton>
            <UiButton @click="attempt(restoreBackup)">Restore…</UiButton>
          </div>
        </SettingRow>
      </UiPanel>
    </div>
  </ViewFrame>
</template>

<style scoped>
.settings {
  gap: var(--space-4);
  width: min(100%, 820px);
  margin: 0 auto;
}
.theme {
  justify-self: start;
}
.path {
  overflow-wrap: anywhere;
}
</style>
