<script setup lang="ts">
defineProps<{ label: string; min: number; max: number; step: number }>();
const value = defineModel<number>({ required: true });
</script>

<template>
  <input v-model.number="value" type="range" :aria-label="label" :min="min" :max="max" :step="step" />
</template>

<style scoped>
input {
  min-width: 0;
  height: 20px;
  margin: 0;
  background: none;
  appearance: none;
  cursor: pointer;
}
input::-webkit-slider-runnable-track {
  height: 4px;
  border-radius: 2px;
  background: var(--border-strong);
}
input::-webkit-slider-thumb {
  width: 14px;
  height: 14px;
  margin-top: -5px;
  border-radius: 50%;
  background: var(--accent);
  appearance: none;
}
</style>
