<script setup lang="ts">
defineProps<{ label: string; hint?: string; error?: string | null }>();
</script>

<template>
  <div class="ui-field">
    <label>
      <span class="eyebrow">{{ label }}</span>
      <slot />
    </label>
    <p v-if="error" class="error small" role="alert">{{ error }}</p>
    <p v-else-if="hint" class="muted small">{{ hint }}</p>
  </div>
</template>

<style scoped>
.ui-field,
label {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 0;
}
.error {
  color: var(--danger);
}
</style>
