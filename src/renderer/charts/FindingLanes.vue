<script setup lang="ts">
import { computed } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import { ATTACK_TYPE_LABELS, isAlert } from '../../shared/attack-types.ts';
import { safeText } from '../../shared/format.ts';
import { isActiveDuring, useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { TypeChip } from '../ui/index.ts';
import { GUTTER } from './plot-options.ts';
import { marksOf, spanOf, type Timeline } from './series.ts';

const { findings, timeline } = defineProps<{ findings: Finding[]; timeline: Timeline }>();
const filters = useFilters();
const navigation = useNavigation();

/** Alerts in the order in which they began, then the minor findings. */
const inStoryOrder = (a: Finding, b: Finding): number => Number(isAlert(b)) - Number(isAlert(a)) || a.start - b.start;

const lanes = computed(() =>
  [...Map.groupBy(findings.toSorted(inStoryOrder), (finding) => finding.type)].map(([type, members]) => ({
    type,
    // Short marks are drawn last, so that a long one never covers them.
    marks: members
      .flatMap((finding) => marksOf(finding, spanOf(timeline)).map((mark) => ({ ...mark, finding })))
      .sort((a, b) => b.right - b.left - (a.right - a.left)),
  })),
);
</script>

<template>
  <div v-for="{ type, marks } in lanes" :key="type" class="lane" :style="{ paddingRight: `${GUTTER.right}px` }">
    <button
      type="button"
      :style="{ width: `${GUTTER.labelled}px` }"
      :aria-label="`Filter by ${ATTACK_TYPE_LABELS[type]}`"
      :aria-pressed="filters.types.includes(type)"
      @click="filters.toggleType(type)"
    >
      <TypeChip :type="type" class="small" />
    </button>
    <div class="track" :style="{ color: `var(--type-${type})` }" aria-hidden="true">
      <span
        v-for="({ left, right, finding }, index) in marks"
        :key="index"
        class="mark"
        :class="{
          minor: !isAlert(finding),
          excluded: !filters.allowsType(type) || !isActiveDuring(finding, filters.time),
        }"
        :style="{ left: `${left * 100}%`, width: `${(right - left) * 100}%` }"
        :title="safeText(finding.title)"
        @click="navigation.showFinding(finding.id)"
      />
    </div>
  </div>
</template>

<style scoped>
.lane {
  display: flex;
  align-items: center;
  height: 24px;
}
button {
  display: flex;
  align-items: center;
  height: 24px;
  border-radius: var(--radius);
  color: var(--text-muted);
}
button:hover,
button[aria-pressed='true'] {
  color: var(--accent-text);
}
.track {
  position: relative;
  flex: 1;
  height: 8px;
  border-radius: 3px;
  background: var(--hover);
}
.mark {
  position: absolute;
  min-width: 6px;
  height: 100%;
  border-radius: 3px;
  outline: 1px solid transparent;
  background: currentColor;
  cursor: pointer;
}
.minor {
  background: color-mix(in srgb, currentColor 50%, var(--surface));
}
.excluded {
  opacity: 0.25;
}
.mark:hover {
  outline-color: var(--text);
  opacity: 1;
}
</style>
