<script setup lang="ts">
import {
  ArchiveRestore,
  DatabaseBackup,
  Download,
  Ellipsis,
  FolderOpen,
  Search,
  SearchX,
  Trash2,
  Undo2,
  Upload,
} from '@lucide/vue';
import { useAsyncState, useEventListener, watchDebounced } from '@vueuse/core';
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type { Case, SearchHit } from '../../shared/cases.ts';
import { capitalise, plural, safeText } from '../../shared/format.ts';
import { useCommands } from '../commands/registry.ts';
import { call } from '../ipc.ts';
import { useCase } from '../stores/case.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useWorkspace } from '../stores/workspace.ts';
import {
  attempt,
  EmptyState,
  ErrorState,
  LoadingState,
  toast,
  UiButton,
  UiDialog,
  UiInput,
  UiMenu,
  UiNotice,
  UiSegmented,
  ViewFrame,
} from '../ui/index.ts';
import type { MenuItem } from '../ui/menu.ts';
import { backUpAll, exportCase, importCase, restoreBackup, salvageCases } from './archives.ts';
import CaseRow from './CaseRow.vue';

const PAGE = 100;
const SHELVES = [
  { value: 'cases', label: 'Cases' },
  { value: 'trash', label: 'Trash' },
] as const;

const workspace = useWorkspace();
const navigation = useNavigation();
const openCase = useCase();
const searchBox = useTemplateRef('searchBox');
const query = ref('');
const shelf = ref<'cases' | 'trash'>('cases');
const shown = ref(PAGE);
const doomed = shallowRef<Case | null>(null);

async function fetchHits(): Promise<SearchHit[]> {
  // One more than is shown tells whether there are more.
  const listing = { trashed: shelf.value === 'trash', limit: shown.value + 1 };
  if (query.value.trim()) return call('cases.search', { ...listing, query: query.value });
  return (await call('cases.list', listing)).map((summary) => ({ case: summary, matches: [] }));
}

const {
  state: hits,
  error,
  executeImmediate: reload,
} = useAsyncState(fetchHits, null, {
  resetOnExecute: false,
  // The view shows the error, so it is no uncaught one.
  onError: () => {},
});
// Any request may have been the one to find the database damaged.
const { state: setAside, executeImmediate: findSetAside } = useAsyncState(() => call('cases.setAside'), [], {
  resetOnExecute: false,
  immediate: false,
});
watch([hits, error], () => findSetAside());
const hasMore = computed(() => (hits.value?.length ?? 0) > shown.value);
const hint = computed(() =>
  hits.value ? `${hasMore.value ? 'More than ' : ''}${plural(Math.min(hits.value.length, shown.value), 'case')}` : '',
);

watchDebounced(query, () => reload(), { debounce: 120 });
watch([shelf, shown], () => reload());
useEventListener(window, 'focus', () => reload());

async function changing(action: () => Promise<unknown>): Promise<void> {
  await attempt(action);
  await reload();
}

async function setTrashed({ id }: Case, trashed: boolean): Promise<void> {
  await openCase.setTrashed(id, trashed);
  toast(trashed ? 'Moved to the trash' : 'Taken out of the trash', {
    undo: () => changing(() => openCase.setTrashed(id, !trashed)),
  });
}

async function purge({ id }: Case): Promise<void> {
  doomed.value = null;
  await call('cases.purge', { caseId: id });
  if (id === workspace.caseId) workspace.closeCase();
}

function actionsFor(found: Case): MenuItem[] {
  const exporting = { label: 'Export…', icon: Upload, run: () => exportCase(found) };
  if (found.trashedAt === null) {
    return [
      exporting,
      { label: 'Move to the trash', icon: Trash2, run: () => changing(() => setTrashed(found, true)) },
    ];
  }
  return [
    { label: 'Take out of the trash', icon: Undo2, run: () => changing(() => setTrashed(found, false)) },
    exporting,
    { label: 'Delete for good…', icon: Trash2, separated: true, run: () => (doomed.value = found) },
  ];
}

const BACKUP_ACTIONS: MenuItem[] = [
  { label: 'Back up everything…', icon: DatabaseBackup, run: backUpAll },
  { label: 'Restore a backup…', icon: ArchiveRestore, run: () => changing(restoreBackup) },
];

useCommands(() => [
  { id: 'search-cases', title: 'Search all cases', group: 'Cases', keys: '/', run: () => searchBox.value?.focus() },
  { id: 'import-case', title: 'Import a case…', group: 'Cases', icon: Download, run: () => changing(importCase) },
]);
</script>

<template>
  <ViewFrame title="All cases" :hint="hint">
    <template #actions>
      <UiButton :icon="Download" @click="changing(importCase)">Import…</UiButton>
      <UiMenu :items="BACKUP_ACTIONS"><UiButton variant="ghost" :icon="Ellipsis" aria-label="Backups" /></UiMenu>
    </template>
    <template #toolbar>
      <UiSegmented v-model="shelf" label="Show" :options="SHELVES" />
      <UiInput
        ref="searchBox"
        v-model="query"
        class="search grow"
        type="search"
        maxlength="1000"
        :icon="Search"
        aria-label="Search all cases"
        placeholder="Search by address, MAC, name or words"
      />
    </template>

    <UiNotice v-if="setAside.length" tone="warning">
      A damaged case database was set aside, unchanged, in {{ setAside.join(' and ') }}. Remove that folder once you
      have what you need from it.
      <template #actions><UiButton small @click="changing(salvageCases)">Bring back readable cases</UiButton></template>
    </UiNotice>

    <ErrorState v-if="error" title="The cases could not be read" :error="error"
      ><UiButton @click="reload()">Try again</UiButton></ErrorState
    >
    <LoadingState v-else-if="!hits" />
    <template v-else-if="hits.length">
      <ul class="cases" aria-label="Cases">
        <li
          v-for="hit in hits.slice(0, shown)"
          :key="hit.case.id"
          :class="{ current: hit.case.id === workspace.caseId }"
        >
          <button type="button" class="grow" @click="attempt(() => navigation.openCase(hit.case.id))">
            <CaseRow :summary="hit.case" />
            <span v-for="{ kind, excerpt } in hit.matches.slice(0, 3)" :key="excerpt" class="match row small">
              <span class="kind muted">{{ capitalise(kind) }}</span>
              <bdi class="truncate">{{ safeText(excerpt) }}</bdi>
            </span>
          </button>
          <UiMenu :items="actionsFor(hit.case)">
            <UiButton
              class="actions"
              variant="ghost"
              :icon="Ellipsis"
              :aria-label="`Actions for ${safeText(hit.case.title)}`"
            />
          </UiMenu>
        </li>
      </ul>
      <UiButton v-if="hasMore" class="more" @click="shown += PAGE">Show more</UiButton>
    </template>
    <template v-else>
      <EmptyState
        v-if="query.trim()"
        :icon="SearchX"
        title="No case matches"
        text="Titles, tags, notes, findings, and the addresses and names of all hosts were searched."
      />
      <EmptyState
        v-else-if="shelf === 'trash'"
        :icon="Trash2"
        title="The trash is empty"
        text="Cases stay here until you delete them for good."
      />
      <EmptyState
        v-else
        :icon="FolderOpen"
        title="No cases yet"
        text="Each capture that you open becomes a case, with your verdicts, notes and a log."
      />
    </template>

    <UiDialog
      v-if="doomed"
      open
      title="Delete this case for good?"
      :description="`The analyses, verdicts, notes and log of “${safeText(doomed.title)}” cannot be brought back. Its capture files stay where they are.`"
      @update:open="doomed = null"
    >
      <template #footer>
        <UiButton @click="doomed = null">Cancel</UiButton>
        <UiButton variant="danger" @click="changing(() => purge(doomed!))">Delete for good</UiButton>
      </template>
    </UiDialog>
  </ViewFrame>
</template>

<style scoped>
.search {
  max-width: 460px;
}
.cases {
  margin: calc(-1 * var(--space-2));
}
.cases li {
  display: flex;
  align-items: start;
  gap: var(--space-1);
  border-radius: var(--radius);
}
.cases li:hover {
  background: var(--hover);
}
.cases li.current {
  background: var(--selected);
}
.cases .grow {
  padding: 0 var(--space-2);
}
.actions {
  margin: var(--space-1);
}
.match {
  margin: -4px 0 8px 23px;
}
.kind {
  flex: none;
  width: 52px;
}
.more {
  align-self: center;
  margin-top: var(--space-2);
}
</style>
