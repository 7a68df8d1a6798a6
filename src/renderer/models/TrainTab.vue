<script setup lang="ts">
import { ChartSpline, FilePlus, X } from '@lucide/vue';
import { computed } from 'vue';
import { categoryColour } from '../../shared/colours.ts';
import { capitalise, formatNumber, plural, safeText } from '../../shared/format.ts';
import { usePreferences } from '../stores/preferences.ts';
import { attempt, EmptyState, UiButton, UiField, UiInput, UiNotice, UiPanel, UiSelect, UiSwitch } from '../ui/index.ts';
import { useLibrary } from './library.ts';
import LineChart, { type Line } from './LineChart.vue';
import TaskStatus from './TaskStatus.vue';
import { useTraining } from './training.ts';

const library = useLibrary();
const training = useTraining();
const preferences = usePreferences();
const { form, task } = training;

const start = computed({
  get: () => (form.fromScratch ? `/${form.architecture}` : form.from),
  set: (value) =>
    Object.assign(
      form,
      value[0] === '/' ? { fromScratch: true, architecture: value.slice(1) } : { fromScratch: false, from: value },
    ),
});
const starts = computed(() => [
  ...library.usable.map(({ name, shipped }) => ({
    value: name,
    label: shipped ? 'Fine-tune the shipped model' : `Fine-tune "${safeText(name)}"`,
  })),
  // No model's name has a slash.
  ...library.architectures.map(({ value, label }) => ({ value: `/${value}`, label: `From scratch: ${label}` })),
]);

const lines = computed((): Line[] => {
  const { history } = training;
  const terms = Object.keys(history[0]?.terms ?? {});
  return [...(terms.length > 1 ? ['total'] : []), ...terms].map((term, index) => {
    const points = history.map(({ epoch, total, terms }): [number, number] => [epoch, terms[term] ?? total]);
    const colour =
      term === 'total' ? 'var(--text)' : categoryColour(index - Number(terms.length > 1), preferences.theme);
    return { label: capitalise(term), value: formatNumber(points.at(-1)![1]), colour, points };
  });
});
const isActive = computed(() => library.usable.some(({ name, active }) => active && name === training.result?.name));
</script>

<template>
  <div class="train">
    <UiPanel title="New model">
      <form @submit.prevent="attempt(training.start)">
        <fieldset class="stack" :disabled="!!task.progress">
          <div class="stack captures" role="group" aria-label="Known-good captures">
            <span class="eyebrow">Known-good captures</span>
            <ul v-if="form.captures.length" class="files">
              <li v-for="(file, index) in form.captures" :key="file.handle" class="row">
                <bdi class="grow truncate">{{ safeText(file.name) }}</bdi>
                <UiButton
                  small
                  variant="ghost"
                  :icon="X"
                  :aria-label="`Remove ${safeText(file.name)}`"
                  @click="form.captures.splice(index, 1)"
                />
              </li>
            </ul>
            <UiButton :icon="FilePlus" @click="attempt(training.addCaptures)">Add captures…</UiButton>
            <p class="muted small">
              Whatever they hold is learnt as normal. An attack that the detectors find is left out, with a warning; one
              that they miss is learnt.
            </p>
          </div>
          <UiField label="Name"
            ><UiInput v-model="form.name" required maxlength="50" placeholder="Such as Plant week 12"
          /></UiField>
          <UiField label="Start"><UiSelect v-model="start" :options="starts" required /></UiField>
          <UiSwitch v-if="training.canPretrain()" v-model="form.pretrain" label="Pre-train layer by layer" />
          <div class="numbers">
            <UiField label="Epochs"
              ><UiInput v-model="form.epochs" type="number" min="1" max="5000" required
            /></UiField>
            <UiField label="Learning rate">
              <UiInput
                v-model="form.learningRate"
                type="number"
                min="0.000001"
                max="1000"
                step="any"
                placeholder="Default"
              />
            </UiField>
            <UiField label="Seed"
              ><UiInput v-model="form.seed" type="number" min="0" max="2147483647" required
            /></UiField>
          </div>
          <UiButton variant="primary" type="submit" :disabled="!form.captures.length">Train</UiButton>
        </fieldset>
      </form>
    </UiPanel>
    <UiPanel
      title="Loss"
      :hint="training.history.length ? `Epoch ${training.history.length} of ${training.epochs}` : ''"
    >
      <div class="stack">
        <TaskStatus :task="task" />
        <template v-if="training.result">
          <UiNotice>
            Trained "{{ safeText(training.result.name) }}" on {{ plural(training.result.hosts, 'host') }}. Its threshold
            is {{ formatNumber(training.result.threshold) }}.
            <template v-if="isActive">It is the active model.</template>
            <template v-if="!isActive" #actions>
              <UiButton small variant="primary" @click="attempt(() => library.activate(training.result!.name))"
                >Activate</UiButton
              >
            </template>
          </UiNotice>
          <UiNotice v-for="warning in training.result.warnings" :key="warning" class="warning" tone="warning">{{
            safeText(warning)
          }}</UiNotice>
        </template>
        <p v-else-if="lines.length && !task.progress" class="muted">Stopped. No model was saved.</p>
        <LineChart
          v-if="lines.length"
          label="Loss by epoch"
          x-title="Epoch"
          y-title="Loss"
          :x-domain="[0, training.epochs]"
          :height="300"
          :lines="lines"
        />
        <EmptyState
          v-else-if="!task.progress"
          :icon="ChartSpline"
          title="Nothing is training"
          text="Each part of the loss is drawn here as the model learns."
        />
      </div>
    </UiPanel>
  </div>
</template>

<style scoped>
.train {
  display: grid;
  grid-template-columns: 360px minmax(0, 1fr);
  gap: var(--space-3);
}
@container view (width < 760px) {
  .train {
    grid-template-columns: minmax(0, 1fr);
  }
}
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}
.captures {
  gap: var(--space-1);
}
.files {
  max-height: 120px;
  overflow-y: auto;
}
.numbers {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: var(--space-2);
}
.warning {
  overflow-wrap: anywhere;
}
</style>
