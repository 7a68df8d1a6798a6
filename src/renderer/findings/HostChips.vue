<script setup lang="ts">
import { ref } from 'vue';
import { formatCount } from '../../shared/format.ts';
import { HostChip } from '../ui/index.ts';

const PAGE = 50;

defineProps<{ ids: string[] }>();
const limit = ref(4);
</script>

<template>
  <span class="host-chips row wrap">
    <HostChip v-for="id in ids.slice(0, limit)" :id="id" :key="id" with-address />
    <button v-if="ids.length > limit" type="button" class="link small" @click="limit += PAGE">
      and {{ formatCount(ids.length - limit) }} more
    </button>
  </span>
</template>

<style scoped>
.host-chips {
  gap: var(--space-1);
}
</style>
