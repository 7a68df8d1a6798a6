<script setup lang="ts">
import { X } from '@lucide/vue';
import {
  DialogClose,
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import UiButton from './UiButton.vue';

defineProps<{ title: string; description?: string; wide?: boolean }>();
const open = defineModel<boolean>('open', { required: true });
</script>

<template>
  <DialogRoot v-model:open="open">
    <DialogPortal>
      <DialogOverlay class="backdrop" />
      <DialogContent class="ui-dialog floating" :class="{ wide }">
        <div class="ui-dialog-heading">
          <DialogTitle>{{ title }}</DialogTitle>
          <DialogDescription class="muted">{{ description }}</DialogDescription>
        </div>
        <div v-if="$slots.default" class="ui-dialog-body stack"><slot /></div>
        <div v-if="$slots.footer" class="ui-dialog-footer row"><slot name="footer" /></div>
        <DialogClose as-child
          ><UiButton class="ui-dialog-close" variant="ghost" :icon="X" aria-label="Close"
        /></DialogClose>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.ui-dialog {
  position: fixed;
  top: 12vh;
  left: 50%;
  display: flex;
  flex-direction: column;
  width: min(480px, 92vw);
  max-height: 80vh;
  outline: none;
  translate: -50%;
}
.ui-dialog.wide {
  width: min(820px, 92vw);
}
.ui-dialog-heading {
  padding: var(--space-4) 48px var(--space-3) var(--space-4);
  overflow-wrap: anywhere;
}
.ui-dialog-heading h2 {
  font-size: var(--text-lg);
}
.ui-dialog-body {
  padding: 2px var(--space-4) var(--space-4);
  overflow: auto;
}
.ui-dialog-footer {
  justify-content: flex-end;
  padding: var(--space-3) var(--space-4);
  border-top: 1px solid var(--border);
}
.ui-dialog-close {
  position: absolute;
  top: var(--space-3);
  right: var(--space-3);
}
</style>
