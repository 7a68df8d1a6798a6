<script setup lang="ts" generic="Value extends string">
import { RadioGroupItem, RadioGroupRoot } from 'reka-ui';

defineProps<{ label: string; options: readonly { value: Value; label: string }[] }>();
const chosen = defineModel<Value>({ required: true });
</script>

<template>
  <RadioGroupRoot v-model="chosen" class="ui-segmented" orientation="horizontal" :aria-label="label">
    <RadioGroupItem v-for="option in options" :key="option.value" :value="option.value">{{
      option.label
    }}</RadioGroupItem>
  </RadioGroupRoot>
</template>

<style>
.ui-segmented {
  display: inline-flex;
  flex: none;
  width: fit-content;
  padding: 2px;
  border-radius: var(--radius);
  background: var(--hover);
}
.ui-segmented button {
  height: 22px;
  padding: 0 var(--space-2);
  border-radius: var(--radius-sm);
  color: var(--text-muted);
  font-size: var(--text-sm);
  font-weight: 500;
  white-space: nowrap;
}
.ui-segmented [data-state='checked'] {
  background: light-dark(var(--surface), var(--border));
  box-shadow: 0 0 0 1px var(--border-strong);
  color: var(--text);
}
</style>
