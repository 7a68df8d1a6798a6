<script setup lang="ts">
defineProps<{ tone?: 'accent' | 'success' | 'warning' | 'danger' }>();
</script>

<template>
  <span class="ui-badge" :class="tone"><slot /></span>
</template>

<style scoped>
.ui-badge {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: var(--space-1);
  height: 20px;
  padding: 0 6px;
  border-radius: var(--radius-sm);
  background: color-mix(in srgb, currentColor 10%, transparent);
  color: var(--text-muted);
  font-size: var(--text-xs);
  font-weight: 550;
  white-space: nowrap;
}
.accent {
  color: var(--accent-text);
}
.success {
  color: var(--success);
}
.warning {
  color: var(--warning);
}
.danger {
  color: var(--danger);
}
</style>
