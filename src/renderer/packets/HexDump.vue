<script setup lang="ts">
import { useParentElement, useElementSize } from '@vueuse/core';
import { computed, useTemplateRef, watch } from 'vue';

/** Below this width of the pane, a line holds eight bytes in place of sixteen. */
const WIDE = 960;

const { bytes, marked } = defineProps<{ bytes: Uint8Array; marked: { start: number; end: number } | null }>();
const emit = defineEmits<{ pick: [offset: number] }>();
const dump = useTemplateRef('dump');
const { width } = useElementSize(useParentElement());
const perLine = computed(() => (width.value < WIDE ? 8 : 16));

const asHex = (byte: number): string => `${byte.toString(16).padStart(2, '0')} `;
const asText = (byte: number): string => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·');

/** The bytes before, within and after the marked field. Three runs of text cost less than an element a byte. */
function runs(show: (byte: number) => string): string[] {
  const cells = Array.from(bytes, (byte, at) => show(byte) + ((at + 1) % perLine.value ? '' : '\n'));
  const { start, end } = marked ?? { start: 0, end: 0 };
  return [cells.slice(0, start), cells.slice(start, end), cells.slice(end)].map((run) => run.join(''));
}

const panes = computed(() => [
  { cell: 3, runs: runs(asHex) },
  { cell: 1, runs: runs(asText) },
]);
const lineCount = computed(() => Math.ceil(bytes.length / perLine.value));
const offsets = computed(() =>
  Array.from({ length: lineCount.value }, (_, line) => (line * perLine.value).toString(16).padStart(4, '0')).join('\n'),
);

function pick({ currentTarget, clientX, clientY }: MouseEvent): void {
  const box = (currentTarget as HTMLElement).getBoundingClientRect();
  const line = Math.floor(((clientY - box.top) / box.height) * lineCount.value);
  emit('pick', line * perLine.value + Math.floor(((clientX - box.left) / box.width) * perLine.value));
}

watch(
  () => marked,
  () => dump.value?.querySelector('mark')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <div ref="dump" class="hex-dump" role="group" aria-label="Bytes" tabindex="0">
    <pre class="muted" aria-hidden="true">{{ offsets }}</pre>
    <pre
      v-for="{ cell, runs: [before, within, after] } in panes"
      :key="cell"
      :style="{ width: `${cell * perLine}ch` }"
      @click="pick">{{ before }}<mark>{{ within }}</mark>{{ after }}</pre>
  </div>
</template>

<style scoped>
.hex-dump {
  display: flex;
  flex: none;
  align-items: flex-start;
  gap: var(--space-3);
  padding: var(--space-2) 40px var(--space-2) var(--space-3);
  overflow: auto;
  border-left: 1px solid var(--border);
  background: var(--surface-sunken);
}
pre {
  line-height: 18px;
}
mark {
  background: var(--accent);
  color: var(--on-accent);
}
</style>
