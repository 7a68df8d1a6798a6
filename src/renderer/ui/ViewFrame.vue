<script setup lang="ts">
defineProps<{
  title: string;
  hint?: string;
  /** The content takes the whole space, without padding, and does its own scrolling. */
  fill?: boolean;
}>();
</script>

<template>
  <div class="view-frame">
    <header class="row">
      <h1 class="truncate">{{ title }}</h1>
      <span class="grow muted truncate">{{ hint }}</span>
      <slot name="actions" />
    </header>
    <div v-if="$slots.toolbar" class="toolbar row wrap"><slot name="toolbar" /></div>
    <div v-if="fill" class="fill"><slot /></div>
    <div v-else class="scroller" tabindex="0" role="group" :aria-label="`${title} content`">
      <div class="page stack"><slot /></div>
    </div>
  </div>
</template>

<style scoped>
.view-frame,
.fill {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}
.view-frame {
  container: view / inline-size;
}
header,
.toolbar {
  flex: none;
  min-height: 44px;
  padding: 6px var(--space-3) 6px var(--space-4);
  border-bottom: 1px solid var(--border);
}
h1 {
  flex: none;
  max-width: 60%;
  font-size: 14px;
}
.scroller {
  position: relative;
  flex: 1;
  overflow: auto;
  outline: none;
}
.page {
  max-width: 1920px;
  min-height: 100%;
  margin: 0 auto;
  padding: var(--space-4);
}
</style>
