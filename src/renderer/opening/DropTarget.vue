<script setup lang="ts">
import { FileDown, FilePlus } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { ref } from 'vue';
import { droppedFiles } from '../ipc.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt } from '../ui/index.ts';
import { useOpening } from './opening.ts';

const opening = useOpening();
const workspace = useWorkspace();
/** Where the dragged files would go; null while none are dragged. */
const target = ref<'new' | 'open' | null>(null);

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
const targetOf = (event: DragEvent): 'new' | 'open' => ((event.target as Element).closest('.add') ? 'open' : 'new');

useEventListener(window, ['dragenter', 'dragover'], (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  target.value = targetOf(event);
});
useEventListener(window, 'dragleave', (event) => {
  if (!event.relatedTarget) target.value = null;
});
useEventListener(window, 'drop', (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  target.value = null;
  const [files, caseId] = [
    droppedFiles(event.dataTransfer!.files),
    targetOf(event) === 'open' ? workspace.caseId : null,
  ];
  void attempt(async () => opening.openFiles(await files, caseId));
});
</script>

<template>
  <div v-if="target" class="drop-target">
    <div class="zone" :class="{ active: target === 'new' }">
      <FileDown :size="28" aria-hidden="true" /><strong>Drop to analyse</strong>
      <span class="muted">Several files are read as one capture</span>
    </div>
    <div v-if="workspace.caseId" class="zone add" :class="{ active: target === 'open' }">
      <FilePlus :size="28" aria-hidden="true" /><strong>Add to the open case</strong>
    </div>
  </div>
</template>

<style scoped>
.drop-target {
  position: fixed;
  z-index: 60;
  inset: 0;
  display: flex;
  gap: var(--space-4);
  padding: var(--space-4);
  background: color-mix(in srgb, var(--chrome) 92%, transparent);
  pointer-events: auto;
}
.zone {
  display: flex;
  flex: 2;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: var(--space-2);
  border: 2px dashed var(--border-strong);
  border-radius: var(--radius-lg);
  font-size: var(--text-lg);
}
.add {
  flex: 1;
}
.active {
  border-color: var(--accent);
  background: var(--selected);
}
</style>
