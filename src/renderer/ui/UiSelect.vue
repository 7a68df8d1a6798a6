<script setup lang="ts" generic="Value extends string | number | null">
defineProps<{ options: readonly { value: Value; label: string }[] }>();
const chosen = defineModel<Value>({ required: true });
</script>

<template>
  <select v-model="chosen" class="control">
    <option v-for="option in options" :key="String(option.value)" :value="option.value">{{ option.label }}</option>
  </select>
</template>

<style scoped>
select,
::picker(select) {
  appearance: base-select;
}
select {
  align-items: center;
  overflow: hidden;
  white-space: nowrap;
  cursor: pointer;
}
select:hover:enabled {
  background: var(--hover);
}
select::picker-icon {
  content: '';
  flex: none;
  width: 6px;
  height: 6px;
  margin: -3px 2px 0 auto;
  border: solid var(--text-muted);
  border-width: 0 1.5px 1.5px 0;
  rotate: 45deg;
}
::picker(select) {
  max-height: 340px;
  margin-block: var(--space-1);
  padding: var(--space-1);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius-lg);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  color: var(--text);
}
option {
  min-height: var(--control-height);
  padding: 0 var(--space-2);
  border-radius: var(--radius);
  outline: none;
}
option:is(:hover, :focus) {
  background: var(--pressed);
}
</style>
