<script setup lang="ts">
import { computed } from 'vue';
import type { Host } from '../../shared/analysis.ts';
import { formatBytes, formatNumber, formatPercent } from '../../shared/format.ts';
import type { HostRef } from '../../shared/queries.ts';
import HostLabel from '../explore/HostLabel.vue';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { UiBadge, UiMeter } from '../ui/index.ts';
import InspectorSection from './InspectorSection.vue';
import ScoreChart from './ScoreChart.vue';

const { host, mentioned } = defineProps<{ host: Host; mentioned: HostRef[] }>();
const workspace = useWorkspace();
const selection = useSelection();
const threshold = computed(() => workspace.analysis!.model.threshold);
const colour = computed(() => (host.flagged ? 'var(--danger)' : 'var(--neutral)'));

const neighbours = computed(() =>
  (host.explanation?.neighbours ?? []).flatMap(({ host: id, attention }) => {
    const neighbour = mentioned.find((other) => other.id === id);
    return neighbour ? [{ neighbour, attention }] : [];
  }),
);

const amount = (value: number, unit: string): string =>
  unit === 'bytes' ? formatBytes(Math.round(value)) : formatNumber(Math.round(value * 10) / 10);
</script>

<template>
  <InspectorSection :title="host.flagged ? 'Why it was flagged' : 'Model score'">
    <template v-if="host.judged || host.flagged" #aside>
      <UiBadge :tone="host.flagged ? 'danger' : undefined">Score {{ host.score.toFixed(1) }}</UiBadge>
    </template>
    <p v-if="!host.judged && !host.flagged" class="muted">
      Not judged: it starts too little traffic for a score to mean anything.
    </p>
    <p v-else-if="!host.flagged" class="muted">
      Not flagged: its score stays under the threshold of {{ formatNumber(threshold) }}.
    </p>
    <template v-if="host.explanation && (host.judged || host.flagged)">
      <ScoreChart :explanation="host.explanation" :threshold="threshold" />
      <table v-if="host.explanation.features.length" class="features small">
        <thead class="muted">
          <tr>
            <th scope="col">At its highest</th>
            <th scope="col" class="number">Observed</th>
            <th scope="col" class="number">Expected</th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="feature in host.explanation.features"
            :key="feature.name"
            :title="`${formatPercent(feature.share)} of the score`"
          >
            <th scope="row">
              {{ feature.label }}<span class="share"><UiMeter :share="feature.share" :colour="colour" /></span>
            </th>
            <td class="number">
              <strong>{{ amount(feature.observed, feature.unit) }}</strong>
            </td>
            <td class="number muted">{{ amount(feature.expected, feature.unit) }}</td>
          </tr>
        </tbody>
      </table>
      <div v-if="neighbours.length">
        <h4 class="eyebrow">Attention on neighbours</h4>
        <button
          v-for="{ neighbour, attention } in neighbours"
          :key="neighbour.id"
          type="button"
          class="inspector-line row small"
          @click="selection.selectHost(neighbour.id)"
        >
          <HostLabel :host="neighbour" class="grow" />
          <span class="attention"><UiMeter :share="attention" /></span>
          <span class="percent number muted">{{ formatPercent(attention) }}</span>
        </button>
      </div>
    </template>
  </InspectorSection>
</template>

<style scoped>
.features {
  width: 100%;
  border-collapse: collapse;
}
.features :is(th, td) {
  padding: 3px 0;
  font-weight: inherit;
  vertical-align: top;
}
.features th:not(.number) {
  width: 100%;
  text-align: left;
}
.features .number {
  padding-left: var(--space-3);
}
.share {
  display: grid;
  margin-top: 2px;
}
.attention {
  display: grid;
  width: 64px;
}
.percent {
  width: 36px;
}
</style>
