<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue';
import { computed, onMounted, ref, useTemplateRef } from 'vue';
import { SEVERITIES } from '../../shared/attack-types.ts';
import { VERDICT_LABELS, VERDICTS } from '../../shared/case-terms.ts';
import { capitalise, formatCount } from '../../shared/format.ts';
import SafelistDialog from '../safelist/SafelistDialog.vue';
import { useFilters } from '../stores/filters.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { attempt, EmptyState, UiButton, UiInput, UiSelect, ViewFrame } from '../ui/index.ts';
import { useFindingCommands } from './commands.ts';
import { useFindingList } from './finding-list.ts';
import FindingActions from './FindingActions.vue';
import FindingDetail from './FindingDetail.vue';
import FindingList from './FindingList.vue';
import NoFindings from './NoFindings.vue';
import { useTriage } from './triage.ts';

const SEVERITY_OPTIONS = [
  { value: null, label: 'Any severity' },
  ...SEVERITIES.toReversed().map((value) => ({ value, label: capitalise(value) })),
];
const STATUS_OPTIONS = [
  { value: null, label: 'Any verdict' },
  { value: 'open' as const, label: 'Not yet judged' },
  ...VERDICTS.map((value) => ({ value, label: VERDICT_LABELS[value] })),
];
const ORDER_OPTIONS = [
  { value: 'severity', label: 'Worst first' },
  { value: 'time', label: 'Earliest first' },
  { value: 'packets', label: 'Largest first' },
] as const;

const filters = useFilters();
const list = useFindingList();
const workspace = useWorkspace();
const triage = useTriage();
const { current } = triage;
const search = useTemplateRef('search');
const rows = useTemplateRef('rows');
const detail = useTemplateRef('detail');
const safelisting = ref(false);

const progress = computed(() => {
  const all = workspace.findings;
  const judged = `${formatCount(all.filter(({ id }) => workspace.verdicts.has(id)).length)} of ${formatCount(all.length)} judged`;
  return list.findings.length < all.length ? `${formatCount(list.findings.length)} shown · ${judged}` : judged;
});

function showAll(): void {
  list.reset();
  filters.clear();
}

useFindingCommands(triage, {
  focusSearch: () => search.value?.focus(),
  focusNote: () => detail.value?.focusNote(),
  openSafelist: () => (safelisting.value = true),
});
onMounted(() => rows.value?.focus());
</script>

<template>
  <ViewFrame title="Findings" :hint="workspace.findings.length ? progress : ''" fill>
    <template v-if="workspace.findings.length" #actions>
      <UiSelect v-model="list.severity" aria-label="Severity" :options="SEVERITY_OPTIONS" />
      <UiSelect v-model="list.status" aria-label="Verdict" :options="STATUS_OPTIONS" />
      <UiSelect v-model="list.order" aria-label="Order" :options="ORDER_OPTIONS" />
      <UiInput
        ref="search"
        v-model="list.query"
        class="search"
        :icon="Search"
        aria-label="Search findings"
        placeholder="Search"
        @keydown.enter.down.esc.prevent="rows?.focus()"
      />
    </template>
    <NoFindings v-if="!workspace.findings.length" />
    <EmptyState
      v-else-if="!current"
      :icon="SearchX"
      title="No finding matches"
      text="The search and the filters leave none to show."
    >
      <UiButton @click="showAll">Show all findings</UiButton>
    </EmptyState>
    <div v-else class="split">
      <div class="list"><FindingList ref="rows" :findings="list.findings" @move="triage.move" /></div>
      <div class="detail">
        <FindingDetail ref="detail" :key="current.id" :finding="current" />
        <FindingActions :verdict="workspace.verdicts.get(current.id)" @judge="attempt(() => triage.judge($event))" />
      </div>
    </div>
    <SafelistDialog v-if="safelisting && current" v-model:open="safelisting" :finding="current" />
  </ViewFrame>
</template>

<style scoped>
.search {
  width: clamp(120px, 18cqw, 260px);
}
.split {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / clamp(230px, 31%, 440px) minmax(0, 1fr);
  min-height: 0;
}
.list,
.detail {
  display: flex;
  flex-direction: column;
}
.list {
  border-right: 1px solid var(--border);
}
</style>
