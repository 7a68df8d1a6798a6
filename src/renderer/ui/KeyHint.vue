<script setup lang="ts">
import { keyLabels } from '../commands/keys.ts';

defineProps<{ keys: string }>();
</script>

<template>
  <span class="key-hint">
    <template v-for="(chord, step) in keyLabels(keys)" :key="step">
      <span v-if="step">then</span>
      <kbd v-for="key in chord" :key="key">{{ key }}</kbd>
    </template>
  </span>
</template>

<style scoped>
.key-hint {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 3px;
  color: var(--text-muted);
  font-size: var(--text-xs);
  font-weight: 450;
}
kbd {
  min-width: 18px;
  padding: 0 4px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius-sm);
  font: inherit;
  line-height: 16px;
  text-align: center;
}
</style>
