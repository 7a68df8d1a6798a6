<script setup lang="ts">
import { Pin } from '@lucide/vue';
import { ref, useId } from 'vue';
import { MAX_LINE_LENGTH } from '../../shared/case-terms.ts';
import { useCommands } from '../commands/registry.ts';
import { UiButton, UiDialog, UiField, UiIconButton, UiInput } from '../ui/index.ts';
import { useSubmission } from '../ui/submission.ts';
import { usePins } from './pins.ts';

/** `state` is any JSON with which the view can show the same again; see `takeState`. */
const { title, state } = defineProps<{ title: string; state?: unknown }>();
const pins = usePins();
const formId = useId();
const open = ref(false);
const typed = ref('');

function ask(): void {
  typed.value = title.slice(0, MAX_LINE_LENGTH);
  open.value = true;
}

const { submit, error } = useSubmission(async () => {
  await pins.pin(typed.value, state);
  open.value = false;
});

useCommands(() => [
  { id: 'pin', title: 'Pin this view to the case', group: 'Case', icon: Pin, keys: 'shift+p', run: ask },
]);
</script>

<template>
  <UiIconButton :icon="Pin" label="Pin to the case" keys="shift+p" @click="ask" />
  <UiDialog
    v-model:open="open"
    title="Pin to the case"
    description="Keeps this view, with its filters and selection, as evidence."
  >
    <form :id="formId" @submit.prevent="submit">
      <UiField label="What it shows" :error="error"
        ><UiInput v-model="typed" required pattern=".*\S.*" :maxlength="MAX_LINE_LENGTH"
      /></UiField>
    </form>
    <template #footer>
      <UiButton @click="open = false">Cancel</UiButton>
      <UiButton variant="primary" type="submit" :form="formId">Pin</UiButton>
    </template>
  </UiDialog>
</template>
