<script setup lang="ts">
import { Circle, CircleCheck, CircleDot, Contrast } from '@lucide/vue';
import type { CaseStatus } from '../../shared/case-terms.ts';
import { capitalise } from '../../shared/format.ts';

defineProps<{ status: CaseStatus }>();
const ICONS = { open: Circle, investigating: Contrast, contained: CircleDot, closed: CircleCheck };
</script>

<template>
  <component :is="ICONS[status]" :class="status" role="img" aria-hidden="false" :aria-label="capitalise(status)" />
</template>

<style scoped>
.open {
  color: var(--text-muted);
}
.investigating {
  color: var(--warning);
}
.contained {
  color: var(--accent-text);
}
.closed {
  color: var(--success);
}
</style>
