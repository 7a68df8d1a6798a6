<script setup lang="ts">
import type { Component } from 'vue';

const { variant = 'default', icon = undefined } = defineProps<{
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  icon?: Component;
  small?: boolean;
}>();
</script>

<template>
  <button type="button" class="ui-button" :class="[variant, { small, square: !$slots.default }]">
    <component :is="icon" v-if="icon" aria-hidden="true" />
    <slot />
  </button>
</template>

<style scoped>
.ui-button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control-height);
  padding: 0 10px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  font-weight: 500;
  white-space: nowrap;
  transition: background var(--quick);
}
.ui-button:hover:enabled {
  background: var(--hover);
}
.ui-button:active:enabled,
.ui-button[aria-expanded='true'] {
  background: var(--pressed);
}
.ui-button.ui-button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--selected);
  color: var(--accent-text);
}
.ui-button:disabled {
  opacity: 0.45;
}
.primary {
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
}
.ui-button.primary:is(:hover, :active):enabled {
  background: color-mix(in srgb, var(--accent) 88%, black);
}
.primary:focus-visible {
  outline-offset: 1px;
}
.ghost {
  border-color: transparent;
  color: var(--text-muted);
}
.ghost:hover:enabled {
  color: var(--text);
}
.danger {
  color: var(--danger);
}
.small {
  height: 24px;
  padding: 0 var(--space-2);
}
.square {
  aspect-ratio: 1;
  padding: 0;
}
</style>
