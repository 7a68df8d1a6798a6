<script setup lang="ts">
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from 'reka-ui';
import KeyHint from './KeyHint.vue';
import type { MenuItem } from './menu.ts';
import { attempt } from './toasts.ts';

defineProps<{ items: readonly MenuItem[]; align?: 'start' | 'end' }>();
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child><slot /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="ui-menu floating" :align="align ?? 'end'" :side-offset="4" :collision-padding="8">
        <template v-for="(item, index) in items" :key="index">
          <DropdownMenuSeparator v-if="item.separated && index" class="ui-menu-separator" />
          <DropdownMenuItem class="menu-item" :disabled="item.disabled" @select="attempt(item.run)">
            <component :is="item.icon" v-if="item.icon" class="muted" aria-hidden="true" />
            <span class="grow truncate">{{ item.label }}</span>
            <KeyHint v-if="item.keys" :keys="item.keys" aria-hidden="true" />
          </DropdownMenuItem>
        </template>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>

<style>
.ui-menu {
  min-width: 200px;
  max-width: 440px;
  max-height: var(--reka-dropdown-menu-content-available-height);
  padding: var(--space-1);
  overflow: auto;
  outline: none;
}
.ui-menu-separator {
  margin: var(--space-1) calc(-1 * var(--space-1));
  border-top: 1px solid var(--border-strong);
}
</style>
