<script setup lang="ts">
import { Clock, Crosshair, Layers, X } from '@lucide/vue';
import { computed, type Component } from 'vue';
import { ATTACK_TYPE_LABELS } from '../../shared/attack-types.ts';
import { formatClock, formatDate, formatSpan, safeText } from '../../shared/format.ts';
import { useFilters, type FilterName, type Scope, type TimeRange } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { ATTACK_TYPE_ICONS } from '../ui/index.ts';

interface Chip {
  name: FilterName;
  label: string;
  icon: Component;
  remove: () => unknown;
}

const { obeyed } = defineProps<{ obeyed: FilterName[] }>();
const filters = useFilters();
const workspace = useWorkspace();
const preferences = usePreferences();

function timeLabel({ start, end }: TimeRange): string {
  const { zone } = preferences;
  if (formatDate(start, zone) !== formatDate(end, zone)) return formatSpan(start, end, zone);
  return `${formatClock(start, zone)} to ${formatClock(end, zone)}`;
}

function scopeLabel({ kind, id }: Scope): string {
  return kind === 'host' ? workspace.nameOf(id) : safeText(workspace.findingsById.get(id)?.title ?? 'A hidden finding');
}

const chips = computed(() => {
  const { scope, time, protocol, types } = filters;
  const all = types.map((type): Chip => ({
    name: 'types',
    label: ATTACK_TYPE_LABELS[type],
    icon: ATTACK_TYPE_ICONS[type],
    remove: () => filters.toggleType(type),
  }));
  if (time) all.push({ name: 'time', label: timeLabel(time), icon: Clock, remove: () => (filters.time = null) });
  if (protocol) all.push({ name: 'protocol', label: protocol, icon: Layers, remove: () => (filters.protocol = null) });
  if (scope)
    all.push({ name: 'scope', label: scopeLabel(scope), icon: Crosshair, remove: () => (filters.scope = null) });
  return all.filter(({ name }) => obeyed.includes(name));
});
</script>

<template>
  <div class="filters row" role="group" aria-label="Active filters">
    <button
      v-for="chip in chips"
      :key="chip.label"
      type="button"
      class="row small"
      :title="chip.label"
      :aria-label="`Remove filter: ${chip.label}`"
      @click="chip.remove"
    >
      <component :is="chip.icon" :size="13" aria-hidden="true" />
      <span class="truncate">{{ chip.label }}</span>
      <X :size="12" aria-hidden="true" />
    </button>
  </div>
</template>

<style scoped>
.filters {
  gap: var(--space-1);
}
button {
  gap: 5px;
  min-width: 48px;
  max-width: 320px;
  height: 24px;
  padding: 0 6px;
  border: 1px solid color-mix(in srgb, var(--accent) 45%, transparent);
  border-radius: var(--radius);
  background: var(--selected);
  color: var(--accent-text);
  font-weight: 500;
}
button:hover {
  border-color: var(--accent);
}
</style>
