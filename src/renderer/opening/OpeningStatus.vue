<script setup lang="ts">
import { CircleAlert, X } from '@lucide/vue';
import { computed } from 'vue';
import { UiButton } from '../ui/index.ts';
import { useOpening } from './opening.ts';
import { describePace } from './pace.ts';

const opening = useOpening();
const percent = computed(() => {
  const { done = 0, total } = opening.work?.latest ?? {};
  return total ? Math.min(Math.round((done / total) * 100), 100) : undefined;
});
</script>

<template>
  <div v-if="opening.work || opening.failure" class="stack">
    <div v-if="opening.failure" class="failure" role="alert">
      <CircleAlert aria-hidden="true" />
      <div class="grow">
        <strong>Could not analyse {{ opening.failure.name }}</strong>
        <p class="muted">{{ opening.failure.message }}</p>
      </div>
      <UiButton small variant="ghost" :icon="X" aria-label="Dismiss" @click="opening.failure = null" />
    </div>
    <section v-if="opening.work" class="work" aria-label="Progress">
      <div class="row">
        <strong class="grow truncate">Analysing {{ opening.work.name }}</strong>
        <UiButton small @click="opening.work.cancel">Cancel</UiButton>
      </div>
      <div class="track" role="progressbar" :aria-label="opening.work.latest.stage" :aria-valuenow="percent">
        <span
          :key="opening.work.latest.stage"
          :class="{ unknown: percent === undefined }"
          :style="{ width: `${percent ?? 30}%` }"
        />
      </div>
      <div class="row muted small">
        <span class="grow truncate" role="status">{{ opening.work.latest.stage }}</span>
        <span class="number">{{ describePace(opening.work.first, opening.work.latest) }}</span>
      </div>
    </section>
  </div>
</template>

<style scoped>
.failure {
  display: flex;
  gap: var(--space-2);
  overflow-wrap: anywhere;
}
.failure > svg {
  margin-top: 2px;
  color: var(--danger);
}
.track {
  height: 4px;
  margin: var(--space-3) 0 var(--space-2);
  overflow: hidden;
  border-radius: 2px;
  background: var(--pressed);
}
.track span {
  display: block;
  height: 100%;
  background: var(--accent);
}
/* In steps: without a graphics card, sixty frames a second would take a core from the analysis. */
.unknown {
  animation: sweep 2s steps(10) infinite;
}
@keyframes sweep {
  from {
    translate: -100%;
  }
  to {
    translate: 340%;
  }
}
</style>
