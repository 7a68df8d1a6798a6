<script setup lang="ts">
import { onErrorCaptured, shallowRef } from 'vue';
import { ErrorState, UiButton } from '../ui/index.ts';

const fault = shallowRef<unknown>(null);

onErrorCaptured((error) => {
  fault.value = error;
  console.error(error);
  return false;
});
</script>

<template>
  <ErrorState v-if="fault" title="This could not be shown" :error="fault">
    <UiButton @click="fault = null">Try again</UiButton>
  </ErrorState>
  <slot v-else />
</template>
