<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { nextTick, onBeforeUnmount, ref, watch } from 'vue';
import { useSubmission } from './submission.ts';
import UiInput from './UiInput.vue';

/** A line of text that is saved when the user leaves it, and keeps what was typed if that fails. */
defineOptions({ inheritAttrs: false });
const { value, save } = defineProps<{ value: string; save: (text: string) => Promise<unknown> }>();
const typed = ref(value);
watch(
  () => value,
  (stored) => (typed.value = stored),
);

const { submit, error } = useSubmission(async () => {
  const text = typed.value;
  if (text === value) return;
  await save(text);
  await nextTick();
  // It may have been stored in another spelling.
  if (typed.value === text) typed.value = value;
});
useEventListener(window, 'beforeunload', () => submit());
onBeforeUnmount(submit);
</script>

<template>
  <div>
    <UiInput
      v-model="typed"
      v-bind="$attrs"
      :aria-invalid="!!error"
      @change="submit"
      @keydown.esc="((typed = value), submit())"
    />
    <p v-if="error" class="error small" role="alert">{{ error }}</p>
  </div>
</template>

<style scoped>
.error {
  margin-top: var(--space-1);
  color: var(--danger);
  overflow-wrap: anywhere;
}
</style>
