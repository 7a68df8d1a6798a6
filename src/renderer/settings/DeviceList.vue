<script setup lang="ts">
import { Pencil, Plus, Trash2 } from '@lucide/vue';
import { ref, shallowRef } from 'vue';
import { capitalise, safeText } from '../../shared/format.ts';
import { withDevice, type DeviceSetting } from '../../shared/settings.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, toast, UiButton, UiIconButton, UiPanel } from '../ui/index.ts';
import DeviceDialog from './DeviceDialog.vue';

const preferences = usePreferences();
const editing = ref(false);
const edited = shallowRef<DeviceSetting>();

function edit(device?: DeviceSetting): void {
  edited.value = device;
  editing.value = true;
}

async function remove(device: DeviceSetting): Promise<void> {
  await preferences.update({ devices: preferences.settings.devices.filter((other) => other !== device) });
  toast('Device removed', {
    undo: () => preferences.update({ devices: withDevice(preferences.settings.devices, device) }),
  });
}
</script>

<template>
  <UiPanel title="Devices" hint="Your names, and how much each matters">
    <template #actions><UiButton small :icon="Plus" @click="edit()">Name a device…</UiButton></template>
    <table v-if="preferences.settings.devices.length" class="table">
      <thead>
        <tr>
          <th>Name</th>
          <th>Address</th>
          <th>Criticality</th>
          <th><span class="visually-hidden">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="device in preferences.settings.devices" :key="device.address">
          <td>{{ safeText(device.name) }}</td>
          <td class="mono">{{ device.address }}</td>
          <td>{{ capitalise(device.criticality) }}</td>
          <td class="number">
            <UiIconButton small :icon="Pencil" :label="`Edit ${device.address}`" @click="edit(device)" />
            <UiIconButton
              small
              :icon="Trash2"
              :label="`Remove ${device.address}`"
              @click="attempt(() => remove(device))"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else class="muted">Until you name them, devices go by the names that they give themselves.</p>
    <DeviceDialog v-model:open="editing" :device="edited" />
  </UiPanel>
</template>
