<script setup lang="ts">
import { computed } from 'vue';
import { ATTACK_TYPE_LABELS, ATTACK_TYPES } from '../../shared/attack-types.ts';
import { formatCount, formatNumber, plural, safeText } from '../../shared/format.ts';
import type { HostPicture, HostPoint } from '../../shared/lab.ts';
import { UiPanel } from '../ui/index.ts';
import ChartLegend from './ChartLegend.vue';
import PlotFrame from './PlotFrame.vue';

const BINS = 40;
const HEIGHT = 260;

/** `calm` names the hosts without an attack. */
const { picture, calm } = defineProps<{ picture: HostPicture; calm: string }>();
defineEmits<{ select: [host: HostPoint] }>();

const colourOf = (attack: HostPoint['attack']): string => (attack ? `var(--type-${attack})` : 'var(--neutral)');

const groups = computed(() =>
  [null, ...ATTACK_TYPES].flatMap((type) => {
    const hosts = picture.hosts.filter(({ attack }) => attack === type);
    const label = type ? ATTACK_TYPE_LABELS[type] : calm;
    return hosts.length ? [{ hosts, label, colour: colourOf(type), value: formatCount(hosts.length) }] : [];
  }),
);
const flagged = computed(() => picture.hosts.filter(({ score }) => score > picture.threshold).length);
const top = computed(
  () => 1.02 * picture.hosts.reduce((most, { score }) => Math.max(most, score), 1.2 * picture.threshold) || 1,
);

/** The groups stacked in each bin, with the attacks at the foot, where the scale is widest. */
const bars = computed(() => {
  const width = top.value / BINS;
  const filled = new Array<number>(BINS).fill(0);
  return groups.value.toReversed().flatMap(({ hosts, label, colour }) =>
    [...Map.groupBy(hosts, ({ score }) => Math.floor(score / width))].map(([bin, { length }]) => {
      const [from, to] = [bin * width, (bin + 1) * width];
      const title = `${label}: ${plural(length, 'host')} from ${formatNumber(from)} to ${formatNumber(to)}`;
      return { from, to, low: filled[bin], high: (filled[bin] += length), colour, title };
    }),
  );
});

const dots = computed(() => groups.value.flatMap(({ hosts }) => hosts.filter(({ position }) => position)));

function extent(axis: 0 | 1): number[] {
  const values = dots.value.map(({ position }) => position![axis]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least) / 25 || 1;
  return [least - margin, most + margin];
}
</script>

<template>
  <div class="pair">
    <UiPanel
      title="Score distribution"
      :hint="`${formatCount(flagged)} of ${plural(picture.hosts.length, 'host')} over the threshold`"
    >
      <PlotFrame
        v-slot="{ x, y }"
        :label="`Scores of ${plural(picture.hosts.length, 'host')}, ${flagged} of them over the threshold of ${formatNumber(picture.threshold)}`"
        x-title="Score"
        y-title="Hosts"
        :x-domain="[0, top]"
        :y-domain="[0, Math.max(1, ...bars.map(({ high }) => high))]"
        :height="HEIGHT"
        counts
      >
        <rect
          v-for="(bar, index) in bars"
          :key="index"
          :x="x(bar.from)"
          :y="y(bar.high)"
          :width="Math.max(1, x(bar.to) - x(bar.from) - 1)"
          :height="Math.max(1, y(bar.low) - y(bar.high))"
          :style="{ fill: bar.colour }"
        >
          <title>{{ bar.title }}</title>
        </rect>
        <path class="threshold" :d="`M${x(picture.threshold)} 2V${y(0)}`" />
        <text
          :x="x(picture.threshold) + (picture.threshold > top / 2 ? -6 : 6)"
          y="11"
          :text-anchor="picture.threshold > top / 2 ? 'end' : 'start'"
          >Threshold {{ formatNumber(picture.threshold) }}</text
        >
      </PlotFrame>
      <ChartLegend :entries="groups" />
    </UiPanel>
    <UiPanel
      title="Embedding"
      :hint="dots.length ? 'Hosts that the model sees as alike lie close. Ringed ones are flagged.' : ''"
    >
      <template v-if="dots.length">
        <PlotFrame
          v-slot="{ x, y }"
          :label="`The embedding of ${plural(dots.length, 'host')}`"
          x-title="First principal component"
          y-title="Second"
          :x-domain="extent(0)"
          :y-domain="extent(1)"
          :height="HEIGHT"
        >
          <circle
            v-for="(host, index) in dots"
            :key="index"
            :class="{ flagged: host.score > picture.threshold }"
            :cx="x(host.position![0])"
            :cy="y(host.position![1])"
            :r="host.attack ? 5 : 3.5"
            :style="{ fill: colourOf(host.attack) }"
            @click="$emit('select', host)"
          >
            <title>{{ safeText(host.label) }}: {{ formatNumber(host.score) }}</title>
          </circle>
        </PlotFrame>
        <ChartLegend :entries="groups" />
      </template>
      <p v-else class="muted">A score without a model has no embedding.</p>
    </UiPanel>
  </div>
</template>

<style scoped>
.threshold {
  stroke: var(--text-muted);
  stroke-dasharray: 4 3;
}
circle {
  fill-opacity: 0.85;
}
.flagged,
circle:hover {
  stroke: var(--text);
}
</style>
