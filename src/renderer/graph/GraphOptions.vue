<script setup lang="ts">
import { ListFilter, SlidersHorizontal } from '@lucide/vue';
import { computed } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import { ATTACK_TYPES } from '../../shared/attack-types.ts';
import { formatNumber } from '../../shared/format.ts';
import type { Grouping } from '../../shared/graph-view.ts';
import type { FilterProblem } from '../../shared/queries.ts';
import FilterBar from '../explore/FilterBar.vue';
import { useFilters } from '../stores/filters.ts';
import { TypeChip, UiButton, UiField, UiPopover, UiSelect, UiSlider } from '../ui/index.ts';
import { COLOUR_MODES } from './appearance.ts';
import { GROUPING_LABELS, useGraphState } from './state.ts';

const COLOURS = COLOUR_MODES.map((value) => ({
  value,
  label: `Colour by ${value === 'type' ? 'attack type' : value}`,
}));

const { analysis } = defineProps<{ analysis: Analysis; problem: FilterProblem | null }>();
const text = defineModel<string>('filter', { required: true });
const state = useGraphState();
const filters = useFilters();

const groupings = computed(() =>
  Object.entries(GROUPING_LABELS)
    .map(([value, label]) => ({ value: value as Grouping, label }))
    .filter(({ value }) => value !== 'site' || analysis.hosts.some(({ sites }) => sites.length)),
);
const types = computed(() => ATTACK_TYPES.filter((type) => analysis.findings.some((finding) => finding.type === type)));
const protocols = computed(() => [
  { value: null, label: 'All protocols' },
  ...analysis.protocols.map(({ name }) => ({ value: name, label: name })),
]);
const ownFilters = computed(() => Number(text.value !== '') + Number(state.choices.minScore > 0));
</script>

<template>
  <UiPopover>
    <template #trigger>
      <UiButton :variant="ownFilters ? 'primary' : 'ghost'" :icon="ListFilter"
        >Filter{{ ownFilters ? ` (${ownFilters})` : '' }}</UiButton
      >
    </template>
    <div class="panel stack">
      <FilterBar v-model="text" label="Filter the graph" :problem="problem" />
      <div v-if="types.length" class="types" role="group" aria-label="Attack types">
        <label v-for="type in types" :key="type" class="row">
          <input type="checkbox" :checked="filters.types.includes(type)" @change="filters.toggleType(type)" /><TypeChip
            :type="type"
          />
        </label>
      </div>
      <UiField label="Protocol"><UiSelect v-model="filters.protocol" :options="protocols" /></UiField>
      <UiField
        :label="`Least score: ${state.choices.minScore.toFixed(1)}`"
        :hint="`Hosts are flagged above ${formatNumber(analysis.model.threshold)}.`"
      >
        <UiSlider
          label="Least score"
          :model-value="state.choices.minScore"
          :min="0"
          :max="Math.ceil(analysis.model.threshold * 2)"
          :step="0.1"
          @update:model-value="state.change({ minScore: $event })"
        />
      </UiField>
    </div>
  </UiPopover>
  <UiPopover>
    <template #trigger><UiButton variant="ghost" :icon="SlidersHorizontal">Display</UiButton></template>
    <UiSelect
      aria-label="Colour"
      :model-value="state.choices.colourBy"
      :options="COLOURS"
      @update:model-value="state.change({ colourBy: $event })"
    />
    <UiSelect
      aria-label="Grouping"
      :model-value="state.choices.grouping"
      :options="groupings"
      @update:model-value="state.change({ grouping: $event, opened: [] })"
    />
  </UiPopover>
</template>

<style scoped>
.panel {
  width: 440px;
}
.types {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 6px;
}
</style>
