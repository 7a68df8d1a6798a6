<script setup lang="ts">
import type { Component } from 'vue';
import UiButton from './UiButton.vue';
import UiTooltip from './UiTooltip.vue';

defineOptions({ inheritAttrs: false });
defineProps<{ icon: Component; label: string; keys?: string }>();
</script>

<template>
  <UiTooltip :text="label" :keys="keys">
    <UiButton variant="ghost" :icon="icon" :aria-label="label" v-bind="$attrs" />
  </UiTooltip>
</template>
