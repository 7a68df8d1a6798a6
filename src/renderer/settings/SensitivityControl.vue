<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import { formatNumber, plural } from '../../shared/format.ts';
import { MAX_SENSITIVITY, MIN_SENSITIVITY } from '../../shared/settings.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt, UiIconButton, UiSlider } from '../ui/index.ts';

const preferences = usePreferences();
const workspace = useWorkspace();

/** The slider is logarithmic, so that half and double lie equally far from the middle. */
const position = computed({
  get: () => Math.log2(preferences.settings.sensitivity),
  set: (value) => preferences.previewSensitivity(Number((2 ** value).toFixed(2))),
});
const factor = computed(() => `${formatNumber(preferences.settings.sensitivity)}×`);
const effect = computed(() => {
  if (!workspace.analysis) return '';
  const { model, hosts } = workspace.analysis;
  return `Threshold ${formatNumber(model.threshold)}: ${plural(hosts.filter(({ flagged }) => flagged).length, 'host')} flagged`;
});

const store = (sensitivity: number): Promise<void> => attempt(() => preferences.update({ sensitivity }));
</script>

<template>
  <div class="sensitivity">
    <div class="row">
      <span class="muted small">Fewer</span>
      <UiSlider
        v-model="position"
        class="grow"
        label="Sensitivity"
        :aria-valuetext="factor"
        :min="Math.log2(MIN_SENSITIVITY)"
        :max="Math.log2(MAX_SENSITIVITY)"
        :step="0.1"
        @change="store(preferences.settings.sensitivity)"
      />
      <span class="muted small">More</span>
      <span class="factor number">{{ factor }}</span>
      <UiIconButton
        small
        :icon="RotateCcw"
        label="Reset the sensitivity"
        :disabled="preferences.settings.sensitivity === 1"
        @click="store(1)"
      />
    </div>
    <p v-if="effect" class="muted small" role="status">{{ effect }}</p>
  </div>
</template>

<style scoped>
.sensitivity {
  max-width: 380px;
}
.factor {
  width: 38px;
}
</style>
