<script setup lang="ts">
import { Download, ListFilter, SearchX } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import { capitalise } from '../../shared/format.ts';
import type { Criteria, Subject } from '../../shared/queries.ts';
import PinButton from '../cases/PinButton.vue';
import { menuItems, useCommands } from '../commands/registry.ts';
import { useExportCommands } from '../explore/export-packets.ts';
import FilterBar from '../explore/FilterBar.vue';
import { useFilters } from '../stores/filters.ts';
import { EmptyState, ErrorState, LoadingState, UiButton, UiMenu, ViewFrame } from '../ui/index.ts';
import type { PagedRows } from './paged-rows.ts';

const { subject, criteria } = defineProps<{
  subject: Subject;
  hint: string;
  criteria: Criteria;
  rows: PagedRows<unknown>;
}>();
const text = defineModel<string>('filter', { required: true });
const filters = useFilters();
const bar = useTemplateRef('bar');
const body = useTemplateRef('body');
const title = capitalise(subject);

const isFiltered = computed(
  () => !!(criteria.filter || criteria.host || criteria.findings || criteria.protocol || criteria.window),
);

function clear(): void {
  text.value = '';
  filters.clear();
}

const focusTable = (): void => body.value?.querySelector<HTMLElement>('[role=grid]')?.focus();

useExportCommands(subject, () => criteria);
useCommands(() => [
  {
    id: 'filter',
    title: `Filter the ${subject}`,
    group: 'Table',
    icon: ListFilter,
    keys: '/',
    run: () => bar.value?.focus(),
  },
  { id: 'focus-table', title: 'Move through the rows', group: 'Table', keys: 'arrowdown', run: focusTable },
]);
</script>

<template>
  <ViewFrame :title="title" :hint="rows.total === null || rows.error ? '' : hint" fill>
    <template #actions>
      <slot name="actions" />
      <UiMenu :items="menuItems('save-packets', 'open-wireshark')">
        <UiButton variant="ghost" :icon="Download" :disabled="!rows.total || !!rows.problem">Export</UiButton>
      </UiMenu>
      <PinButton :title="text ? `${title}: ${text}` : title" :state="{ filter: text }" />
    </template>
    <template #toolbar>
      <FilterBar ref="bar" v-model="text" :label="`Filter ${subject}`" :problem="rows.problem" @leave="focusTable" />
    </template>
    <div ref="body" class="body" :aria-busy="rows.busy || text !== criteria.filter">
      <slot v-if="rows.error" name="error"
        ><ErrorState :title="`The ${subject} cannot be shown`" :error="rows.error"
      /></slot>
      <slot v-else-if="rows.total" />
      <LoadingState v-else-if="rows.busy" />
      <EmptyState v-else-if="isFiltered" :icon="SearchX" :title="`No ${subject} match`">
        <UiButton @click="clear">Clear all filters</UiButton>
      </EmptyState>
      <EmptyState v-else :icon="SearchX" :title="`This capture has no ${subject}`" />
    </div>
  </ViewFrame>
</template>

<style scoped>
.body {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
/* A line that shows only when the answer is slow in coming. */
.body[aria-busy='true']::before {
  content: '';
  position: absolute;
  z-index: 2;
  width: 0;
  height: 2px;
  background: var(--accent);
  animation: working 1.2s 200ms ease-in-out infinite;
}
@keyframes working {
  to {
    width: 100%;
    opacity: 0.2;
  }
}
</style>
