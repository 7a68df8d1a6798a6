<script setup lang="ts">
import type { HostRow } from '../../shared/queries.ts';
import { TypeChip, UiBadge } from '../ui/index.ts';

const MOST_ICONS = 4;

defineProps<{ host: HostRow }>();
</script>

<template>
  <span class="standing row">
    <UiBadge v-if="host.attacks.some((type) => type !== 'unusual-flow')" tone="danger">{{
      host.forged ? 'Forged' : host.kind === 'crowd' ? 'Sources' : 'Attacker'
    }}</UiBadge>
    <UiBadge v-else-if="host.flagged || host.attacks.length" tone="warning">{{
      host.flagged ? 'Flagged' : 'Unusual'
    }}</UiBadge>
    <UiBadge v-else-if="host.suffers.length">Target</UiBadge>
    <TypeChip
      v-for="type in (host.attacks.length ? host.attacks : host.suffers).slice(0, MOST_ICONS)"
      :key="type"
      :type="type"
      icon-only
    />
  </span>
</template>

<style scoped>
.standing {
  gap: var(--space-1);
}
</style>
