<script setup lang="ts" generic="Value extends string">
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui';
import { formatCount } from '../../shared/format.ts';

defineProps<{ label: string; tabs: readonly { value: Value; label: string; count?: number }[] }>();
const current = defineModel<Value>({ required: true });
</script>

<template>
  <TabsRoot v-model="current" class="ui-tabs">
    <TabsList class="ui-tab-list" :aria-label="label">
      <TabsTrigger v-for="tab in tabs" :key="tab.value" :value="tab.value" class="ui-tab">
        {{ tab.label }}
        <span v-if="tab.count" class="muted small">{{ formatCount(tab.count) }}</span>
      </TabsTrigger>
    </TabsList>
    <TabsContent v-for="tab in tabs" :key="tab.value" :value="tab.value" class="ui-tab-panel">
      <slot :name="tab.value" />
    </TabsContent>
  </TabsRoot>
</template>

<style>
.ui-tabs {
  display: flex;
  flex-direction: column;
  min-height: 0;
}
.ui-tab-list {
  display: flex;
  flex: none;
  gap: var(--space-4);
  overflow-x: auto;
  box-shadow: inset 0 -1px var(--border);
}
.ui-tab {
  height: 34px;
  color: var(--text-muted);
  font-weight: 500;
  white-space: nowrap;
}
.ui-tab:hover {
  color: var(--text);
}
.ui-tab[data-state='active'] {
  box-shadow: inset 0 -2px var(--accent);
  color: var(--text);
}
.ui-tab-panel {
  flex: 1;
  min-height: 0;
  padding-top: var(--space-3);
}
</style>
