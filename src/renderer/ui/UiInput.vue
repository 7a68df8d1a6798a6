<script setup lang="ts">
import { useTemplateRef, type Component } from 'vue';

defineOptions({ inheritAttrs: false });
defineProps<{ icon?: Component }>();
const text = defineModel<string>({ default: '' });
const input = useTemplateRef('input');
defineExpose({ focus: (): void => input.value?.select() });
</script>

<template>
  <span class="ui-input" :class="$attrs.class">
    <component :is="icon" v-if="icon" aria-hidden="true" />
    <input ref="input" v-model="text" spellcheck="false" v-bind="{ ...$attrs, class: 'control' }" />
  </span>
</template>

<style scoped>
.ui-input {
  position: relative;
  display: flex;
  align-items: center;
  min-width: 0;
}
input {
  width: 100%;
}
svg {
  position: absolute;
  left: var(--space-2);
  color: var(--text-faint);
  pointer-events: none;
}
svg + input {
  padding-left: 28px;
}
</style>
