<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue';

const { text = 'Loading' } = defineProps<{ text?: string }>();
</script>

<template>
  <div class="loading-state row muted" role="status"><LoaderCircle aria-hidden="true" />{{ text }}…</div>
</template>

<style scoped>
.loading-state {
  flex: 1;
  justify-content: center;
  height: 100%;
  padding: var(--space-5);
  /* Work that ends at once shows no flicker. */
  animation: appear 0s 200ms backwards;
}
svg {
  animation: spin 1s linear infinite;
}
@keyframes appear {
  from {
    visibility: hidden;
  }
}
@keyframes spin {
  to {
    rotate: 1turn;
  }
}
</style>
