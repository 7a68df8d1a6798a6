<script setup lang="ts">
import { usePreferences } from '../stores/preferences.ts';
import { attempt, UiButton, UiNotice } from '../ui/index.ts';
import { messageOf } from '../ui/toasts.ts';

const preferences = usePreferences();
</script>

<template>
  <UiNotice v-if="preferences.problem" tone="danger">
    {{ messageOf(preferences.problem) }}<br />Mend or remove the file. It is not written over meanwhile.
    <template #actions><UiButton small @click="attempt(preferences.load)">Read again</UiButton></template>
  </UiNotice>
</template>
