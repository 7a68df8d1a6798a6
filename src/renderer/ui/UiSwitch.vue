<script setup lang="ts">
import { SwitchRoot, SwitchThumb } from 'reka-ui';

defineProps<{ label: string; disabled?: boolean }>();
const on = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="ui-switch row">
    <SwitchRoot v-model="on" class="track" :aria-label="label" :disabled="disabled"
      ><SwitchThumb class="thumb"
    /></SwitchRoot>
    {{ label }}
  </label>
</template>

<style scoped>
.ui-switch {
  cursor: pointer;
  user-select: none;
}
:deep(.track) {
  flex: none;
  width: 28px;
  padding: 2px;
  border-radius: 8px;
  outline-offset: 1px;
  background: var(--neutral);
  transition: background var(--quick);
}
:deep(.track[data-state='checked']) {
  background: var(--accent);
}
:deep(.track:disabled) {
  opacity: 0.45;
}
:deep(.thumb) {
  display: block;
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: var(--on-accent);
  transition: translate var(--quick);
}
:deep(.thumb[data-state='checked']) {
  translate: 12px;
}
</style>
