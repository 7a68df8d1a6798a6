<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <section class="inspector-section stack" :aria-label="title">
    <div class="row">
      <h3 class="grow">{{ title }}</h3>
      <slot name="aside" />
    </div>
    <slot />
  </section>
</template>

<style>
.inspector-section {
  gap: var(--space-2);
  padding: var(--space-3) var(--space-4) var(--space-4);
}
.inspector-section + .inspector-section {
  border-top: 1px solid var(--border);
}
/* A line of a list that leads somewhere. */
.inspector-line {
  width: calc(100% + 2 * var(--space-2));
  min-height: 26px;
  margin: 0 calc(-1 * var(--space-2));
  padding: 0 var(--space-2);
  border-radius: var(--radius);
}
.inspector-line:hover {
  background: var(--hover);
}
</style>
