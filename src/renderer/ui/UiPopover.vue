<script setup lang="ts">
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';

defineProps<{ align?: 'start' | 'end' }>();
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger as-child><slot name="trigger" /></PopoverTrigger>
    <PopoverPortal>
      <PopoverContent class="ui-popover floating stack" :align="align ?? 'end'" :side-offset="4" :collision-padding="8">
        <slot />
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style>
.ui-popover {
  width: min-content;
  min-width: 300px;
  max-height: var(--reka-popover-content-available-height);
  padding: var(--space-3);
  overflow: auto;
  outline: none;
}
</style>
