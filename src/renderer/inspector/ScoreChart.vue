<script setup lang="ts">
import { computed } from 'vue';
import type { Explanation } from '../../shared/analysis.ts';
import { formatNumber, formatClock, formatTime } from '../../shared/format.ts';
import { spanOf } from '../charts/series.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';

const { explanation, threshold } = defineProps<{ explanation: Explanation; threshold: number }>();
const preferences = usePreferences();
const span = spanOf(useWorkspace().analysis!.timeline);

const highest = computed(() => explanation.series.reduce((most, { score }) => Math.max(most, score), 0));
const top = computed(() => Math.max(highest.value, threshold * 1.5));
const percent = (share: number): string => `${Math.max(0, Math.min(share, 1)) * 100}%`;

/** A bar for each window in which it was scored, up to the next and no wider than the closest two are apart. */
const bars = computed(() => {
  const { series, peak } = explanation;
  const length = span.end - span.start;
  // A host that was active only briefly has one score, for all of that time.
  const widest = series.length === 1 ? Math.max(peak.end - peak.start, length / 50) : length / 12;
  const width = series
    .slice(1)
    .reduce((least, { time }, at) => Math.min(least, time - series[at].time || least), widest);
  return series.map(({ time, score }) => ({
    over: score > threshold,
    title: `${formatTime(time, preferences.zone)}: ${score.toFixed(1)}`,
    style: {
      left: percent(Math.min(time - span.start, length - width) / length),
      width: percent(width / length),
      height: percent(score / top.value),
    },
  }));
});
</script>

<template>
  <figure
    v-if="bars.length"
    class="score-chart"
    role="img"
    :aria-label="`Score over time: at most ${highest.toFixed(1)}, against a threshold of ${formatNumber(threshold)}`"
  >
    <div class="plot">
      <span
        v-for="(bar, index) in bars"
        :key="index"
        class="bar"
        :class="{ over: bar.over }"
        :style="bar.style"
        :title="bar.title"
      />
      <span class="threshold" :style="{ bottom: percent(threshold / top) }" />
    </div>
    <div class="axis row muted">
      <span>{{ formatClock(span.start, preferences.zone) }}</span>
      <span class="row"><span class="dashes" />Threshold {{ formatNumber(threshold) }}</span>
      <span>{{ formatClock(span.end, preferences.zone) }}</span>
    </div>
  </figure>
</template>

<style scoped>
.plot {
  position: relative;
  height: 56px;
  border-bottom: 1px solid var(--border-strong);
}
.bar {
  position: absolute;
  bottom: 0;
  min-width: 2px;
  min-height: 1px;
  border-right: 1px solid transparent;
  background: color-mix(in srgb, currentColor 40%, transparent) padding-box;
  box-shadow: inset 0 2px;
  color: var(--neutral);
}
.bar.over {
  color: var(--danger);
}
.threshold,
.dashes {
  border-top: 1px dashed var(--text-muted);
}
.threshold {
  position: absolute;
  inset-inline: 0;
  pointer-events: none;
}
.dashes {
  width: 14px;
}
.axis {
  justify-content: space-between;
  padding-top: 2px;
  font-size: var(--text-xs);
}
</style>
