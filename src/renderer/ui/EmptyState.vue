<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ icon: Component; title: string; text?: string }>();
</script>

<template>
  <div class="empty-state">
    <span class="emblem"><component :is="icon" :size="20" aria-hidden="true" /></span>
    <strong>{{ title }}</strong>
    <p v-if="text" class="muted">{{ text }}</p>
    <div v-if="$slots.default" class="actions row"><slot /></div>
  </div>
</template>

<style scoped>
.empty-state {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: var(--space-1);
  height: 100%;
  padding: var(--space-5);
  text-align: center;
}
.emblem {
  display: grid;
  place-items: center;
  width: 40px;
  height: 40px;
  margin-bottom: var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
  background: var(--surface-sunken);
  color: var(--text-muted);
}
p {
  max-width: 440px;
  overflow-wrap: anywhere;
  text-wrap: balance;
}
.actions {
  margin-top: var(--space-3);
}
</style>
