<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { formatCount, safeText } from '../../shared/format.ts';
import { UiButton, UiMeter, UiNotice } from '../ui/index.ts';
import type { Task } from './task.ts';

const { task } = defineProps<{ task: Task }>();
const share = computed(() => (task.progress?.total ? task.progress.done / task.progress.total : 0));
</script>

<template>
  <UiNotice v-if="task.failure" tone="danger" class="failure">
    {{ task.failure }}
    <template #actions
      ><UiButton small variant="ghost" :icon="X" aria-label="Dismiss" @click="task.dismiss"
    /></template>
  </UiNotice>
  <section v-if="task.progress" class="status row" aria-label="Progress of the job">
    <div class="grow">
      <div class="row small">
        <span class="grow truncate" role="status">{{ safeText(task.progress.stage) }}</span>
        <span v-if="task.progress.total && task.progress.unit !== 'bytes'" class="muted number">
          {{ formatCount(task.progress.done) }} of {{ formatCount(task.progress.total) }} {{ task.progress.unit }}
        </span>
      </div>
      <div role="progressbar" aria-label="Done" :aria-valuenow="Math.round(100 * share)">
        <UiMeter :share="share" />
      </div>
    </div>
    <UiButton small @click="task.cancel">Cancel</UiButton>
  </section>
</template>

<style scoped>
.failure {
  overflow-wrap: anywhere;
}
.status {
  gap: var(--space-4);
  padding: var(--space-2) var(--space-3) var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}
[role='progressbar'] {
  display: grid;
  margin-top: var(--space-1);
}
</style>
