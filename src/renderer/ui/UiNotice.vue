<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from '@lucide/vue';

const { tone = 'info' } = defineProps<{ tone?: 'info' | 'warning' | 'danger' }>();
const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };
</script>

<template>
  <div class="ui-notice row" :class="tone" :role="tone === 'danger' ? 'alert' : 'note'">
    <component :is="ICONS[tone]" aria-hidden="true" />
    <div class="grow"><slot /></div>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.ui-notice {
  --tone: var(--accent-text);
  padding: var(--space-2) var(--space-3);
  border: 1px solid color-mix(in srgb, var(--tone) 25%, transparent);
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--tone) 6%, transparent);
  overflow-wrap: anywhere;
}
.ui-notice > svg {
  color: var(--tone);
}
.warning {
  --tone: var(--warning);
}
.danger {
  --tone: var(--danger);
}
</style>
