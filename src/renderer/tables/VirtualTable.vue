<script setup lang="ts" generic="Row, Sort extends string">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { useElementSize } from '@vueuse/core';
import { computed, ref, useId, useTemplateRef, watch, watchEffect } from 'vue';
import type { Column, Order } from './columns.ts';
import { HEADER_HEIGHT, ROW_HEIGHT, useScrolling } from './scrolling.ts';

const {
  columns,
  total,
  rowAt,
  version = 0,
  isSelected = undefined,
} = defineProps<{
  label: string;
  columns: Column<Sort>[];
  total: number;
  /** Undefined for a row that is still on its way. */
  rowAt: (index: number) => Row | undefined;
  /** A new one starts from the top. */
  version?: number;
  /** Without it, the row under the cursor is the selected one. */
  isSelected?: (row: Row) => boolean;
}>();
const emit = defineEmits<{
  need: [first: number, last: number];
  /** The cursor came to a row, by click or key. */
  select: [row: Row];
  /** Enter or a double click. */
  open: [row: Row];
}>();
defineSlots<Record<string, (props: { row: Row }) => unknown>>();
const order = defineModel<Order<Sort>>('order');

const id = useId();
const grid = useTemplateRef('grid');
const { width, height } = useElementSize(grid);
const bodyHeight = computed(() => Math.max(0, height.value - HEADER_HEIGHT));
const { offset, travel, moveTo, onScroll, onWheel } = useScrolling(
  grid,
  computed(() => Math.max(0, total * ROW_HEIGHT - bodyHeight.value)),
);
const cursor = ref(-1);

const shownColumns = computed(() => columns.filter(({ from = 0 }) => width.value >= from));
const first = computed(() => Math.floor(offset.value / ROW_HEIGHT));
const lines = computed(() => {
  const count = Math.min(total - first.value, Math.ceil(bodyHeight.value / ROW_HEIGHT) + 1);
  return Array.from({ length: count }, (_, at) => ({ index: first.value + at, row: rowAt(first.value + at) }));
});

watchEffect(() => lines.value.length && emit('need', first.value, lines.value.at(-1)!.index));
watch(
  () => version,
  () => {
    cursor.value = -1;
    moveTo(0);
  },
);
watch(bodyHeight, () => cursor.value >= 0 && moveCursor(cursor.value), { flush: 'post' });
// The row at the cursor may arrive after the cursor does.
watch(
  () => rowAt(cursor.value),
  (row) => row && emit('select', row),
);

function moveCursor(index: number): void {
  cursor.value = Math.max(0, Math.min(index, total - 1));
  const top = cursor.value * ROW_HEIGHT;
  moveTo(Math.max(top + ROW_HEIGHT - bodyHeight.value, Math.min(offset.value, top)));
}

function click(index: number, row: Row | undefined): void {
  if (row && index === cursor.value) emit('select', row);
  cursor.value = index;
}

function onKey(event: KeyboardEvent): void {
  if (event.target !== grid.value || event.ctrlKey || event.metaKey || event.altKey) return;
  const page = Math.floor(bodyHeight.value / ROW_HEIGHT);
  const steps: Record<string, number> = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: page,
    PageUp: -page,
    End: total,
    Home: -total,
  };
  const row = rowAt(cursor.value);
  if (event.key in steps) moveCursor(cursor.value + steps[event.key]);
  else if (event.key === 'Enter' && row) emit('open', row);
  else if (event.key === ' ' && row) emit('select', row);
  else return;
  event.preventDefault();
}

function sortBy({ sort, numeric = false }: Column<Sort>): void {
  order.value = { sort: sort!, descending: order.value?.sort === sort ? !order.value?.descending : numeric };
}

function sortOf({ sort }: Column<Sort>): 'ascending' | 'descending' | undefined {
  if (!sort || order.value?.sort !== sort) return undefined;
  return order.value.descending ? 'descending' : 'ascending';
}

defineExpose({ focus: (): void => grid.value?.focus() });
</script>

<template>
  <div
    ref="grid"
    class="virtual-table"
    role="grid"
    tabindex="0"
    :aria-label="label"
    :aria-rowcount="total + 1"
    :aria-activedescendant="lines.some(({ index }) => index === cursor) ? `${id}-${cursor}` : undefined"
    :style="{ '--columns': shownColumns.map((column) => column.width).join(' ') }"
    @scroll="onScroll"
    @wheel="onWheel"
    @keydown="onKey"
  >
    <div class="window" role="presentation">
      <div class="line header small" role="row" aria-rowindex="1" :style="{ height: `${HEADER_HEIGHT}px` }">
        <div
          v-for="column in shownColumns"
          :key="column.id"
          role="columnheader"
          class="cell"
          :class="{ number: column.numeric }"
          :aria-sort="sortOf(column)"
        >
          <button v-if="column.sort" type="button" class="row" @click="sortBy(column)">
            {{ column.title }}
            <component
              :is="order?.descending ? ArrowDown : ArrowUp"
              v-if="sortOf(column)"
              :size="12"
              aria-hidden="true"
            />
          </button>
          <template v-else>{{ column.title }}</template>
        </div>
      </div>
      <div role="rowgroup" :style="{ translate: `0 ${first * ROW_HEIGHT - offset}px` }">
        <div
          v-for="{ index, row } in lines"
          :id="`${id}-${index}`"
          :key="index"
          class="line"
          :class="{ cursor: index === cursor }"
          role="row"
          :aria-rowindex="index + 2"
          :aria-selected="row && isSelected ? isSelected(row) : index === cursor"
          :style="{ height: `${ROW_HEIGHT}px` }"
          @click="click(index, row)"
          @dblclick="row && emit('open', row)"
        >
          <div
            v-for="column in shownColumns"
            :key="column.id"
            role="gridcell"
            class="cell"
            :class="{ number: column.numeric }"
          >
            <slot v-if="row" :name="column.id" :row="row" />
            <span v-else class="placeholder" />
          </div>
        </div>
      </div>
    </div>
    <div role="presentation" :style="{ height: `${travel}px` }" />
  </div>
</template>

<style scoped>
.virtual-table {
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
  overflow-anchor: none;
  outline: none;
  contain: strict;
}
.window {
  position: sticky;
  top: 0;
  height: 100%;
  overflow: clip;
}
.line {
  display: grid;
  grid-template-columns: var(--columns);
  padding: 0 var(--space-2);
  border-bottom: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
  font-variant-numeric: tabular-nums;
  cursor: default;
}
.line:not(.header):hover {
  background: var(--hover);
}
.line:not(.header)[aria-selected='true'] {
  background: var(--selected);
}
.virtual-table:focus-visible :is(.cursor, .window:not(:has(.cursor)) .header) {
  outline: 2px solid var(--accent-text);
  outline-offset: -2px;
}
.header {
  position: relative;
  z-index: 1;
  border-color: var(--border);
  background: var(--surface);
  color: var(--text-muted);
  font-weight: 500;
}
.header button {
  gap: 2px;
}
.header button:hover,
[aria-sort] {
  color: var(--text);
}
.cell {
  position: relative;
  display: flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
  padding: 0 var(--space-2);
  overflow: hidden;
  white-space: nowrap;
}
.cell :deep(bdi) {
  font-variant-numeric: normal;
}
.cell.number {
  justify-content: flex-end;
}
.placeholder {
  width: 60%;
  height: 8px;
  border-radius: var(--radius-sm);
  background: var(--hover);
}
</style>
