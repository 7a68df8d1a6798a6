<script setup lang="ts">
defineProps<{ label: string; hint?: string }>();
</script>

<template>
  <div class="setting-row" role="group" :aria-label="label">
    <div>
      {{ label }}
      <p v-if="hint" class="muted small">{{ hint }}</p>
    </div>
    <div class="value"><slot /></div>
  </div>
</template>

<style scoped>
.setting-row {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 320px);
  align-items: center;
  gap: var(--space-5);
  padding: 10px 0;
  border-top: 1px solid var(--border);
}
.setting-row:last-child {
  padding-bottom: 0;
}
.value {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
</style>
