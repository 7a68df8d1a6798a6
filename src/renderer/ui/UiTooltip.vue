<script setup lang="ts">
import { TooltipContent, TooltipPortal, TooltipRoot, TooltipTrigger } from 'reka-ui';
import KeyHint from './KeyHint.vue';

defineProps<{ text: string; keys?: string; side?: 'top' | 'right' | 'bottom' | 'left' }>();
</script>

<template>
  <TooltipRoot>
    <TooltipTrigger as-child><slot /></TooltipTrigger>
    <TooltipPortal>
      <TooltipContent
        class="ui-tooltip floating row small"
        :side="side ?? 'bottom'"
        :side-offset="6"
        :collision-padding="8"
      >
        {{ text }}
        <KeyHint v-if="keys" :keys="keys" />
      </TooltipContent>
    </TooltipPortal>
  </TooltipRoot>
</template>

<style>
.ui-tooltip.floating {
  z-index: 50;
  max-width: 360px;
  padding: var(--space-1) var(--space-2);
  border-radius: var(--radius);
  overflow-wrap: anywhere;
}
</style>
