<script setup lang="ts">
import { CircleAlert, CircleCheck, X } from '@lucide/vue';
import { useTimeoutFn } from '@vueuse/core';
import { computed, watch } from 'vue';
import { dismissToast, toasts, undoToast } from './toasts.ts';
import UiButton from './UiButton.vue';

/** Confirmations come in runs during triage, so only the last one is shown. The others can still be undone. */
const shown = computed(() => toasts.filter((toast) => toast.failed || toast === toasts.at(-1)));
const dismissConfirmations = (): void => toasts.filter((toast) => !toast.failed).forEach(dismissToast);
const { start, stop } = useTimeoutFn(dismissConfirmations, 6000);
watch(
  () => toasts.at(-1),
  () => start(),
);
</script>

<template>
  <div class="toasts" role="log" aria-label="Notifications" @pointerenter="stop()" @pointerleave="start()">
    <div v-for="toast in shown" :key="toast.id" class="toast floating row" :role="toast.failed ? 'alert' : undefined">
      <CircleAlert v-if="toast.failed" class="failed" aria-hidden="true" />
      <CircleCheck v-else class="done" aria-hidden="true" />
      <span class="grow">{{ toast.message }}</span>
      <UiButton v-if="toast.undo" small @click="undoToast(toast)">Undo</UiButton>
      <UiButton
        small
        variant="ghost"
        :icon="X"
        aria-label="Dismiss"
        @click="toast.failed ? dismissToast(toast) : dismissConfirmations()"
      />
    </div>
  </div>
</template>

<style scoped>
.toasts {
  position: fixed;
  z-index: 40;
  bottom: 36px;
  left: var(--space-3);
  display: grid;
  gap: var(--space-2);
  width: 360px;
  pointer-events: auto;
}
.toast {
  padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
  overflow-wrap: anywhere;
}
.failed {
  color: var(--danger);
}
.done {
  color: var(--success);
}
</style>
