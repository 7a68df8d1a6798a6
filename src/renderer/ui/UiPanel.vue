<script setup lang="ts">
defineProps<{ title: string; hint?: string }>();
</script>

<template>
  <section class="ui-panel" :aria-label="title">
    <header class="row">
      <h2>{{ title }}</h2>
      <span class="grow muted small truncate">{{ hint }}</span>
      <slot name="actions" />
    </header>
    <div class="body"><slot /></div>
  </section>
</template>

<style scoped>
.ui-panel {
  display: flex;
  flex-direction: column;
  min-width: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
  background: var(--surface);
}
header {
  flex: none;
  height: 42px;
  padding: 0 var(--space-3) 0 var(--space-4);
}
h2 {
  white-space: nowrap;
}
.body {
  flex: 1;
  min-height: 0;
  padding: 0 var(--space-4) var(--space-3);
}
</style>
