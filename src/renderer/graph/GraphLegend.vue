<script setup lang="ts">
import { computed } from 'vue';
import { ATTACK_TYPE_LABELS, ATTACK_TYPES } from '../../shared/attack-types.ts';
import type { GraphView } from '../../shared/graph-view.ts';
import { useFilters } from '../stores/filters.ts';
import { markOf, type Mark } from './appearance.ts';
import { drawMark } from './marks.ts';
import type { Style } from './styling.ts';

const SIZE = 18;

const { view, look } = defineProps<{ view: GraphView; look: Style }>();
const filters = useFilters();

/** Only what the picture holds. */
const shapes = computed(() => {
  const colour = look.palette.muted;
  const marks = view.nodes.map((node) => markOf(node, look.colouring, look.palette));
  const entries: [string, Mark, (mark: Mark) => unknown][] = [
    ['Attacker', { shape: 'diamond', colour, solid: true }, ({ shape }) => shape === 'diamond'],
    ['Target', { shape: 'circle', colour, ring: colour }, ({ ring }) => ring],
    ['Crowd or range', { shape: 'crowd', colour }, ({ shape }) => shape === 'crowd'],
    ['Group', { shape: 'group', colour }, ({ shape }) => shape === 'group'],
    ['Flagged', { shape: 'circle', colour, flagged: true }, ({ flagged }) => flagged],
  ];
  return entries.filter(([, , isSuch]) => marks.some(isSuch));
});
const types = computed(() => ATTACK_TYPES.filter((type) => view.edges.some((edge) => edge.type === type)));

function draw(element: unknown, mark: Mark): void {
  if (!(element instanceof HTMLCanvasElement)) return;
  element.width = element.height = SIZE * devicePixelRatio;
  const context = element.getContext('2d')!;
  context.scale(devicePixelRatio, devicePixelRatio);
  drawMark(context, mark, { x: SIZE / 2, y: SIZE / 2 }, 5.5, look.palette);
}
</script>

<template>
  <ul class="legend row wrap muted" aria-label="Legend">
    <li v-for="[label, mark] in shapes" :key="label" class="row">
      <canvas :ref="(element) => draw(element, mark)" />{{ label }}
    </li>
    <li v-for="{ label, colour } in look.colouring.key" :key="label" class="row">
      <span class="key" :style="{ background: colour }" />{{ label }}
    </li>
    <li v-for="type in types" :key="type">
      <button
        type="button"
        class="row"
        :aria-pressed="filters.types.includes(type)"
        title="Filter by this type"
        @click="filters.toggleType(type)"
      >
        <svg viewBox="0 0 16 8" width="16" height="8" aria-hidden="true" :style="{ fill: `var(--type-${type})` }">
          <path d="M0 3h9V0l7 4-7 4V5H0z" />
        </svg>
        {{ ATTACK_TYPE_LABELS[type] }}
      </button>
    </li>
  </ul>
</template>

<style scoped>
.legend {
  gap: 0 10px;
  font-size: var(--text-xs);
  padding-bottom: 3px;
}
li.row,
button {
  gap: var(--space-1);
}
button:hover {
  color: var(--text);
}
canvas {
  width: 18px;
  height: 18px;
}
</style>
