<script setup lang="ts">
import { computed, reactive, useId, watch } from 'vue';
import type { Host } from '../../shared/analysis.ts';
import { capitalise } from '../../shared/format.ts';
import { canonicalAddress } from '../../shared/identifiers.ts';
import { CRITICALITIES, withDevice, type DeviceSetting } from '../../shared/settings.ts';
import { usePreferences } from '../stores/preferences.ts';
import { UiButton, UiDialog, UiField, UiInput, UiNotice, UiSelect } from '../ui/index.ts';
import { useSubmission } from '../ui/submission.ts';

const OPTIONS = CRITICALITIES.map((value) => ({ value, label: capitalise(value) }));

/** With neither a host nor a device, it asks for a new one. */
const { host, device } = defineProps<{ host?: Host; device?: DeviceSetting }>();
const open = defineModel<boolean>('open', { required: true });
const preferences = usePreferences();
const formId = useId();
const form = reactive<DeviceSetting>({ address: '', name: '', criticality: 'normal' });

const ownAddresses = computed(() => [...(host?.macs ?? []), ...(host?.addresses ?? [])]);
const existing = computed(
  () => device ?? preferences.settings.devices.find(({ address }) => ownAddresses.value.includes(address)),
);

const { submit, error } = useSubmission(async () => {
  const address = canonicalAddress(form.address.trim());
  if (!address) throw new Error(`"${form.address}" is not an IP or MAC address.`);
  const others = preferences.settings.devices.filter((other) => other.address !== existing.value?.address);
  await preferences.update({ devices: withDevice(others, { ...form, address }) });
  open.value = false;
});

function fillIn(): void {
  Object.assign(form, existing.value ?? { address: ownAddresses.value[0] ?? '', name: '', criticality: 'normal' });
  error.value = null;
}
watch(open, (isOpen) => isOpen && fillIn(), { immediate: true });
</script>

<template>
  <UiDialog v-model:open="open" title="Name a device" description="The name is used in every case and report.">
    <form :id="formId" class="stack" @submit.prevent="submit">
      <UiField label="Name"><UiInput v-model="form.name" maxlength="200" placeholder="Such as Lobby camera" /></UiField>
      <UiField label="Address" hint="A MAC address stays with the device when its IP address changes.">
        <UiInput v-model="form.address" required placeholder="IP or MAC address" />
      </UiField>
      <UiField label="Criticality"><UiSelect v-model="form.criticality" :options="OPTIONS" /></UiField>
    </form>
    <UiNotice v-if="error" tone="danger">{{ error }}</UiNotice>
    <template #footer>
      <UiButton @click="open = false">Cancel</UiButton>
      <UiButton variant="primary" type="submit" :form="formId">Save</UiButton>
    </template>
  </UiDialog>
</template>
