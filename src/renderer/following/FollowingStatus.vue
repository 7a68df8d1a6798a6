<script setup lang="ts">
import { Activity } from '@lucide/vue';
import { plural } from '../../shared/format.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useFollowing } from './following.ts';

const following = useFollowing();
const navigation = useNavigation();
</script>

<template>
  <button
    v-if="following.file && (following.running || following.failure)"
    type="button"
    class="row"
    :class="{ alarming: following.alertCount || following.failure }"
    @click="navigation.go('follow')"
  >
    <Activity :size="12" aria-hidden="true" />
    {{ following.failure ? 'Following has failed' : `Following: ${plural(following.alertCount, 'alert')}` }}
  </button>
</template>

<style scoped>
.alarming {
  color: var(--danger);
}
</style>
