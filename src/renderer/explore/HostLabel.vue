<script setup lang="ts">
import { safeText } from '../../shared/format.ts';
import type { HostRef } from '../../shared/queries.ts';
import { hostIcon, refName } from './host-look.ts';

defineProps<{ host: HostRef; withAddress?: boolean }>();
</script>

<template>
  <span class="host-label row" :title="host.name ? `${refName(host)} (${safeText(host.label)})` : refName(host)">
    <component :is="hostIcon(host)" :size="14" class="muted" aria-hidden="true" />
    <bdi class="truncate">{{ refName(host) }}</bdi>
    <span v-if="withAddress && host.name" class="address muted small truncate">{{ safeText(host.label) }}</span>
  </span>
</template>

<style scoped>
.host-label {
  gap: 6px;
}
.address {
  flex-shrink: 100;
}
</style>
