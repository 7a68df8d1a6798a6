<script setup lang="ts">
import { Import } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { computed } from 'vue';
import { safeText } from '../../shared/format.ts';
import { useCommands } from '../commands/registry.ts';
import { attempt, UiButton, UiTabs, ViewFrame } from '../ui/index.ts';
import CaptureTab from './CaptureTab.vue';
import CompareTab from './CompareTab.vue';
import { useComparing } from './comparing.ts';
import { useLibrary } from './library.ts';
import LibraryTab from './LibraryTab.vue';
import TrainTab from './TrainTab.vue';

const TABS = [
  { value: 'library', label: 'Library' },
  { value: 'train', label: 'Train' },
  { value: 'compare', label: 'Compare' },
  { value: 'capture', label: 'This capture' },
] as const;

const library = useLibrary();
const comparing = useComparing();
const active = computed(() => library.models?.find(({ active }) => active));

const load = (): Promise<unknown> => Promise.all([attempt(library.load), attempt(comparing.load)]);
void load();
// The command line may have trained or compared meanwhile.
useEventListener(window, 'focus', load);

useCommands(() => [
  { id: 'train-model', title: 'Train a model', group: 'Models', keys: 'n', run: () => (library.tab = 'train') },
  { id: 'compare-models', title: 'Compare models', group: 'Models', run: () => (library.tab = 'compare') },
  { id: 'import-model', title: 'Import a model…', group: 'Models', run: library.importModel },
]);
</script>

<template>
  <ViewFrame title="Models" :hint="active && `Active: ${safeText(active.name)}`">
    <template #actions><UiButton :icon="Import" @click="attempt(library.importModel)">Import…</UiButton></template>
    <UiTabs v-model="library.tab" class="tabs" label="Models" :tabs="TABS">
      <template #library><LibraryTab /></template>
      <template #train><TrainTab /></template>
      <template #compare><CompareTab /></template>
      <template #capture><CaptureTab /></template>
    </UiTabs>
  </ViewFrame>
</template>

<style scoped>
.tabs {
  margin-top: calc(-1 * var(--space-3));
}
.tabs :deep(.pair) {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr));
  gap: var(--space-3);
}
</style>
