<script setup lang="ts">
import { Download, Plus, Scale, Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { formatTime, safeText } from '../../shared/format.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import {
  attempt,
  EmptyState,
  ErrorState,
  LoadingState,
  toast,
  UiButton,
  UiDialog,
  UiIconButton,
  UiSelect,
} from '../ui/index.ts';
import { useLatest } from '../ui/use-latest.ts';
import CompareDialog from './CompareDialog.vue';
import { useComparing } from './comparing.ts';
import EvaluationResults from './EvaluationResults.vue';
import TaskStatus from './TaskStatus.vue';

const comparing = useComparing();
const preferences = usePreferences();
const [choosing, deleting] = [ref(false), ref(false)];
const { value: evaluation, error } = useLatest(
  () => comparing.shown,
  () => (comparing.shown ? call('lab.read', comparing.shown) : null),
);
const choices = computed(
  () =>
    comparing.stored?.map((value) => ({ value, label: formatTime(Date.parse(value) / 1000, preferences.zone) })) ?? [],
);

async function save(): Promise<void> {
  const filters = [{ name: 'JSON', extensions: ['json'] }];
  const file = await call('files.save', { title: 'Save the comparison', defaultName: 'comparison.json', filters });
  if (!file) return;
  await call('files.write', { file, content: JSON.stringify(evaluation.value, null, 2) });
  toast(`Saved ${safeText(file.name)}`);
}

async function remove(): Promise<void> {
  deleting.value = false;
  await attempt(comparing.remove);
}
</script>

<template>
  <div class="stack">
    <div v-if="comparing.shown" class="row wrap">
      <label class="row"
        ><span class="muted">Comparison of</span><UiSelect v-model="comparing.shown" :options="choices"
      /></label>
      <UiIconButton :icon="Download" label="Save as JSON…" :disabled="!evaluation" @click="attempt(save)" />
      <UiIconButton :icon="Trash2" label="Delete the comparison…" @click="deleting = true" />
      <span class="grow" />
      <UiButton :icon="Plus" :disabled="!!comparing.task.progress" @click="choosing = true">New comparison…</UiButton>
    </div>
    <TaskStatus :task="comparing.task" />
    <ErrorState v-if="error" title="Could not read this comparison" :error="error" />
    <EvaluationResults v-else-if="evaluation" :key="evaluation.created" :evaluation="evaluation" />
    <LoadingState v-else-if="comparing.shown || !comparing.stored" />
    <EmptyState
      v-else-if="!comparing.task.progress"
      :icon="Scale"
      title="Which model suits your network?"
      text="The paper says that GCT beats seven other autoencoders. Test that on your own labelled captures, or on the verdicts that you have given."
    >
      <UiButton variant="primary" :icon="Plus" @click="choosing = true">New comparison…</UiButton>
    </EmptyState>
    <CompareDialog v-model:open="choosing" />
    <UiDialog
      v-model:open="deleting"
      title="Delete this comparison?"
      description="Its tables and splits are removed. No capture or model changes."
    >
      <template #footer>
        <UiButton @click="deleting = false">Cancel</UiButton>
        <UiButton variant="danger" @click="remove">Delete</UiButton>
      </template>
    </UiDialog>
  </div>
</template>
