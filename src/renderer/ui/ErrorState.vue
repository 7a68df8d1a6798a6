<script setup lang="ts">
import { CircleAlert } from '@lucide/vue';
import EmptyState from './EmptyState.vue';
import { messageOf } from './toasts.ts';

defineProps<{ title: string; error: unknown }>();
</script>

<template>
  <EmptyState role="alert" :icon="CircleAlert" :title="title" :text="messageOf(error)"><slot /></EmptyState>
</template>
