<script setup lang="ts">
import { Copy } from '@lucide/vue';
import { safeText } from '../../shared/format.ts';
import { tableTitle, type LabTable } from '../../shared/lab.ts';
import { attempt, copyText, UiIconButton, UiPanel } from '../ui/index.ts';

const { table } = defineProps<{ table: LabTable }>();

const isNumeric = (column: number): boolean =>
  column > 0 &&
  table.rows.every((row) => /^([-+<>]?\d[^a-df-z]*|not measurable|\S+ .?B|pruned|diverged|)$/.test(row[column]));

function copy(): Promise<void> {
  const rows = [table.header, table.header.map(() => '---'), ...table.rows];
  const lines = rows.map(
    (cells) => `| ${cells.map((cell) => safeText(cell).replace(/[\\|<[]/g, '\\$&')).join(' | ')} |`,
  );
  return copyText(lines.join('\n'), 'Table');
}
</script>

<template>
  <UiPanel :title="tableTitle(table)">
    <template #actions><UiIconButton :icon="Copy" label="Copy as Markdown" @click="attempt(copy)" /></template>
    <div class="scroller" tabindex="0" role="group" :aria-label="`Rows of ${table.title}`">
      <table class="table">
        <thead>
          <tr>
            <th v-for="(title, column) in table.header" :key="column" :class="{ number: isNumeric(column) }">
              {{ title }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="([name, ...cells], row) in table.rows" :key="row">
            <th scope="row">{{ safeText(name) }}</th>
            <td v-for="(cell, at) in cells" :key="at" :class="{ number: isNumeric(at + 1) }">{{ safeText(cell) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <p class="note muted small">{{ table.note }}</p>
  </UiPanel>
</template>

<style scoped>
.scroller {
  overflow-x: auto;
  white-space: nowrap;
}
.note {
  margin-top: var(--space-2);
}
</style>
