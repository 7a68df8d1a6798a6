<script setup lang="ts">
import { computed, ref, useId } from 'vue';
import { categoryColour } from '../../shared/colours.ts';
import { plural, safeText } from '../../shared/format.ts';
import {
  METRIC_LABELS,
  METRICS,
  PAPER_MODELS,
  type Evaluation,
  type LabTable,
  type ModelResult,
} from '../../shared/lab.ts';
import { usePreferences } from '../stores/preferences.ts';
import { UiButton, UiNotice, UiPanel, UiSegmented, UiSwitch } from '../ui/index.ts';
import HostPictures from './HostPictures.vue';
import LineChart, { type Line } from './LineChart.vue';
import ResultTable from './ResultTable.vue';
import { useTraining } from './training.ts';

const { evaluation } = defineProps<{ evaluation: Evaluation }>();
const { options } = evaluation;
const preferences = usePreferences();
const training = useTraining();
const group = useId();

const entrants = [...evaluation.models, ...evaluation.baselines].sort((a, b) => b.auc - a.auc);
const chosenName = ref(entrants[0].name);
const chosen = computed(() => entrants.find(({ name }) => name === chosenName.value)!);

const paperIndex = ({ name }: ModelResult): number => (PAPER_MODELS as readonly string[]).indexOf(name);
const colourOf = (entrant: ModelResult): string =>
  paperIndex(entrant) < 0 ? 'var(--text-muted)' : categoryColour(paperIndex(entrant), preferences.theme);

/** Good models differ only in one corner of each plot. */
const zoomed = ref(false);
const spans = computed(() => ({ roc: [0, zoomed.value ? 0.2 : 1], precisionRecall: [zoomed.value ? 0.5 : 0, 1] }));

const curves = (which: 'roc' | 'precisionRecall'): Line[] =>
  entrants.map((entrant) => {
    const points = entrant[which].map((value, step, { length }): [number, number] => [step / (length - 1), value]);
    const [from, to] = spans.value[which];
    return {
      label: entrant.label,
      colour: colourOf(entrant),
      dashed: evaluation.baselines.includes(entrant),
      points: which === 'roc' && !zoomed.value ? [[0, 0], ...points] : points.filter(([x]) => x >= from && x <= to),
    };
  });

const kindOf = ({ id }: LabTable): string => (Number(id) <= 5 ? 'Data' : Number(id) > 5 ? 'Models' : 'Studies');
const tablesByKind = Map.groupBy(evaluation.tables, kindOf);
const kinds = ['Models', 'Data', 'Studies']
  .filter((each) => tablesByKind.has(each))
  .map((value) => ({ value, label: value }));
const kind = ref('Models');

const method = [
  plural(options.seeds, 'seed'),
  plural(options.epochs, 'epoch'),
  `split by ${options.splitBy}`,
  `${options.prune ? 'pruned ' : ''}${options.features === 'paper' ? "paper's" : 'behavioural'} features`,
  safeText(evaluation.source),
].join(' · ');
</script>

<template>
  <UiNotice v-for="warning in evaluation.warnings.slice(0, 5)" :key="warning" tone="warning">{{
    safeText(warning)
  }}</UiNotice>
  <UiNotice v-if="evaluation.warnings.length > 5" tone="warning"
    >The JSON holds {{ plural(evaluation.warnings.length - 5, 'more warning') }}.</UiNotice
  >
  <UiPanel title="Result" :hint="method">
    <template #actions>
      <UiButton v-if="paperIndex(chosen) >= 0" small @click="training.prepare(chosen.name)"
        >Train the selected model…</UiButton
      >
    </template>
    <p class="verdict">{{ evaluation.verdict }}</p>
    <div class="scroller">
      <table class="table" aria-label="Models by AUC">
        <thead>
          <tr>
            <th>Model</th>
            <th v-for="metric in METRICS" :key="metric" class="number">{{ METRIC_LABELS[metric] }}</th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="entrant in entrants"
            :key="entrant.name"
            :class="{ chosen: entrant === chosen }"
            @click="chosenName = entrant.name"
          >
            <th scope="row">
              <label class="row">
                <input v-model="chosenName" type="radio" class="visually-hidden" :name="group" :value="entrant.name" />
                <span class="key" :style="{ background: colourOf(entrant) }" />{{ entrant.label }}
              </label>
            </th>
            <td v-for="metric in METRICS" :key="metric" class="number">
              {{ entrant[metric].toFixed(3) }}
              <span v-if="options.seeds > 1" class="muted small">±{{ entrant.spread[metric].toFixed(3) }}</span>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </UiPanel>
  <div class="heading row">
    <h2 class="grow">Curves <span class="muted small">as means over the seeds, in the colours above</span></h2>
    <UiSwitch v-model="zoomed" label="Zoom in on the corner" />
  </div>
  <div class="pair">
    <UiPanel title="ROC" :hint="`Bold: ${chosen.label}`">
      <LineChart
        label="ROC curves, as means over the seeds"
        x-title="Share of normal hosts flagged"
        y-title="Recall"
        :x-domain="spans.roc"
        :zoomed="zoomed"
        :height="260"
        :lines="curves('roc')"
        :stressed="chosen.label"
      />
    </UiPanel>
    <UiPanel title="Precision and recall" :hint="`Bold: ${chosen.label}`">
      <LineChart
        label="Precision-recall curves, as means over the seeds"
        x-title="Recall"
        y-title="Precision"
        :x-domain="spans.precisionRecall"
        :zoomed="zoomed"
        :height="260"
        :lines="curves('precisionRecall')"
        :stressed="chosen.label"
      />
    </UiPanel>
  </div>
  <h2 class="heading">{{ chosen.label }} <span class="muted small">on the first seed's test captures</span></h2>
  <HostPictures :picture="chosen.picture" calm="Normal" />
  <div class="heading row">
    <h2 class="grow">The paper's tables, measured</h2>
    <UiSegmented v-model="kind" label="Tables" :options="kinds" />
  </div>
  <ResultTable v-for="table in tablesByKind.get(kind)" :key="table.title" :table="table" />
</template>

<style scoped>
.verdict {
  margin-bottom: var(--space-2);
}
.scroller {
  position: relative;
  overflow-x: auto;
}
tbody tr,
label {
  cursor: pointer;
  white-space: nowrap;
}
.table tbody .chosen {
  background: var(--selected);
}
tr:has(:focus-visible) {
  outline: 2px solid var(--accent-text);
  outline-offset: -2px;
}
.heading {
  margin-top: var(--space-2);
}
.heading .small {
  margin-left: var(--space-1);
  font-weight: 400;
}
</style>
