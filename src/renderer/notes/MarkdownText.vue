<script setup lang="ts">
import type { VNodeChild } from 'vue';
import { renderMarkdown } from './markdown.ts';

defineProps<{ text: string }>();
const Content = ({ text }: { text: string }): VNodeChild => renderMarkdown(text);
</script>

<template>
  <div class="markdown"><Content :text="text" /></div>
</template>

<style scoped>
.markdown {
  display: grid;
  gap: var(--space-2);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.markdown :deep(:is(ul, ol)) {
  padding-left: 20px;
}
.markdown :deep(blockquote) {
  margin: 0;
  padding-left: var(--space-3);
  border-left: 2px solid var(--border-strong);
  color: var(--text-muted);
}
.markdown :deep(:is(code, pre)) {
  padding: 1px var(--space-1);
  border-radius: var(--radius-sm);
  background: var(--pressed);
  white-space: pre-wrap;
}
.markdown :deep(pre) {
  padding: var(--space-2);
}
.markdown :deep(hr) {
  width: 100%;
  border: 0;
  border-top: 1px solid var(--border);
}
</style>
