<script setup lang="ts">
import { ChartScatter, RefreshCw } from '@lucide/vue';
import { computed, onUnmounted, shallowRef, watch } from 'vue';
import { safeText } from '../../shared/format.ts';
import { PAPER_MODE_WEAKNESS, type HostPicture } from '../../shared/lab.ts';
import { runJob } from '../ipc.ts';
import { useOpening } from '../opening/opening.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { EmptyState, UiButton, UiNotice, UiSelect } from '../ui/index.ts';
import HostPictures from './HostPictures.vue';
import { useLibrary } from './library.ts';
import { createTask } from './task.ts';
import TaskStatus from './TaskStatus.vue';

const library = useLibrary();
const workspace = useWorkspace();
const opening = useOpening();
const selection = useSelection();
const task = createTask();
const picture = shallowRef<HostPicture>();
/** Null is paper mode. */
const model = shallowRef<string | null>(library.usable.find(({ active }) => active)?.name ?? 'default');
const choices = computed(() => [
  ...library.usable.map(({ name }) => ({ value: name, label: safeText(name) })),
  { value: null, label: 'Paper mode: fitted to this capture' },
]);

async function draw(): Promise<void> {
  picture.value = undefined;
  const { caseId, analysisId } = workspace;
  if (!caseId || !analysisId) return;
  const drawn = await task.run((context) =>
    runJob('models.picture', { model: model.value, caseId, analysisId }, context),
  );
  if (drawn) picture.value = drawn;
}
watch([model, () => workspace.analysisId], draw, { immediate: true });
onUnmounted(() => task.cancel());
</script>

<template>
  <div v-if="workspace.analysis" class="stack">
    <div class="row wrap">
      <label class="row"><span class="muted">As seen by</span><UiSelect v-model="model" :options="choices" /></label>
      <span class="grow" />
      <UiButton
        v-if="model === null"
        :icon="RefreshCw"
        :disabled="!!opening.work"
        @click="opening.analyseAgain({ paperMode: true })"
        >Analyse again in paper mode</UiButton
      >
    </div>
    <UiNotice v-if="model === null" tone="warning">{{ PAPER_MODE_WEAKNESS }}</UiNotice>
    <TaskStatus :task="task" />
    <HostPictures
      v-if="picture?.hosts.length"
      :picture="picture"
      calm="Source of no alert"
      @select="selection.selectHost($event.label)"
    />
    <EmptyState
      v-else-if="picture"
      :icon="ChartScatter"
      title="No host is scored"
      text="None in this capture starts enough traffic for the model to judge it."
    />
  </div>
  <EmptyState
    v-else
    :icon="ChartScatter"
    title="No capture is open"
    text="Open one to see how each model scores and arranges its hosts, or to try the paper's own recipe on it."
  />
</template>
