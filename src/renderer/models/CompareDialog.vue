<script setup lang="ts">
import { ChevronDown, FileSearch } from '@lucide/vue';
import { computed, useId } from 'vue';
import { safeText } from '../../shared/format.ts';
import { PAPER_MODE_WEAKNESS, type Study } from '../../shared/lab.ts';
import {
  attempt,
  UiButton,
  UiDialog,
  UiField,
  UiInput,
  UiMenu,
  UiNotice,
  UiSegmented,
  UiSelect,
  UiSwitch,
} from '../ui/index.ts';
import { useComparing } from './comparing.ts';
import { useLibrary } from './library.ts';

const SOURCES = [
  { value: 'labels', label: 'A labels file' },
  { value: 'cases', label: 'My verdicts' },
] as const;
const UNITS = [
  { value: 'capture', label: 'By capture' },
  { value: 'network', label: 'By network' },
] as const;
const FEATURES = [
  { value: 'behaviour', label: 'Behavioural' },
  { value: 'paper', label: "The paper's four" },
] as const;
const STUDY_LABELS: Record<Study, string> = {
  sweeps: 'Sweeps of settings',
  ablations: 'Ablations',
  robustness: 'Lost packets and noise',
  mistakes: 'Mistakes',
  'paper-mode': 'Paper mode',
};

const open = defineModel<boolean>('open', { required: true });
const comparing = useComparing();
const library = useLibrary();
const { form } = comparing;
const formId = useId();
const hasData = computed(() => form.source === 'cases' || form.labels !== null);

function closeAnd(action: () => Promise<void>): void {
  open.value = false;
  void attempt(action);
}

const exports = [
  { label: 'As Parquet…', run: () => closeAnd(() => comparing.exportTables('parquet')) },
  { label: 'As CSV…', run: () => closeAnd(() => comparing.exportTables('csv')) },
];
</script>

<template>
  <UiDialog
    v-model:open="open"
    wide
    title="Compare models"
    description="Each learns from your benign captures, and is tested on captures that it has not seen. No model in the library changes."
  >
    <form :id="formId" class="stack" @submit.prevent="closeAnd(comparing.start)">
      <div class="row">
        <UiSegmented v-model="form.source" label="Labels" :options="SOURCES" />
        <template v-if="form.source === 'labels'">
          <UiButton :icon="FileSearch" @click="attempt(comparing.chooseLabels)">Choose…</UiButton>
          <bdi v-if="form.labels" class="truncate">{{ safeText(form.labels.name) }}</bdi>
        </template>
      </div>
      <p class="muted small">
        <template v-if="form.source === 'labels'"
          >A JSON list of captures, each with its <code>file</code> and its <code>attacks</code>.</template
        >
        <template v-else
          >A confirmed finding is an attack. A capture is benign once its alerts are dismissed, or its case is closed
          without any.</template
        >
        It takes at least three benign captures, and two with attacks.
      </p>
      <div class="columns four">
        <UiField label="Seeds"><UiInput v-model="form.seeds" type="number" min="1" max="100" required /></UiField>
        <UiField label="Epochs"><UiInput v-model="form.epochs" type="number" min="1" max="5000" required /></UiField>
        <UiField label="Split"><UiSelect v-model="form.splitBy" :options="UNITS" /></UiField>
        <UiField label="Features"><UiSelect v-model="form.features" :options="FEATURES" /></UiField>
      </div>
      <UiSwitch v-model="form.prune" label="Prune constant and redundant features" />
      <fieldset>
        <legend class="eyebrow">Models</legend>
        <div class="columns">
          <label v-for="{ value, label } in library.architectures" :key="value" class="row">
            <input v-model="form.architectures" type="checkbox" :value="value" />{{ label }}
          </label>
        </div>
      </fieldset>
      <fieldset>
        <legend class="eyebrow">Further studies</legend>
        <div class="columns">
          <label v-for="(label, study) in STUDY_LABELS" :key="study" class="row">
            <input v-model="form.studies" type="checkbox" :value="study" />{{ label }}
          </label>
        </div>
      </fieldset>
      <UiNotice v-if="form.studies.includes('paper-mode')" tone="warning">{{ PAPER_MODE_WEAKNESS }}</UiNotice>
    </form>
    <template #footer>
      <UiMenu :items="exports" align="start">
        <UiButton :disabled="!hasData">Export the data set<ChevronDown aria-hidden="true" /></UiButton>
      </UiMenu>
      <span class="grow" />
      <UiButton @click="open = false">Cancel</UiButton>
      <UiButton variant="primary" type="submit" :form="formId" :disabled="!hasData || !form.architectures.length"
        >Compare</UiButton
      >
    </template>
  </UiDialog>
</template>

<style scoped>
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}
legend {
  padding: 0 0 var(--space-1);
}
.columns {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: var(--space-1) var(--space-3);
}
.four {
  grid-template-columns: repeat(4, minmax(0, 1fr));
}
input[type='checkbox'] {
  margin: 0;
}
</style>
