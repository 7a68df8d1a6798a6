<script setup lang="ts">
defineProps<{ entries: { label: string; colour: string; value?: string }[] }>();
</script>

<template>
  <ul class="legend row wrap small" aria-label="Legend">
    <li v-for="{ label, colour, value } in entries" :key="label" class="row">
      <span class="key" :style="{ background: colour }" />{{ label }}
      <span v-if="value" class="muted number">{{ value }}</span>
    </li>
  </ul>
</template>

<style scoped>
.legend {
  gap: 2px var(--space-4);
}
li {
  gap: 6px;
}
</style>
