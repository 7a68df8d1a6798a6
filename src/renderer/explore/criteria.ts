import { refDebounced } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, reactive, toRef, watch, type ComputedRef, type Ref } from 'vue';
import type { AnalysisRef } from '../../shared/ipc/explore.ts';
import type { Criteria, Subject } from '../../shared/queries.ts';
import { usePins } from '../cases/pins.ts';
import { useFilters } from '../stores/filters.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';

const TYPING_PAUSE_MS = 80;

/** What is typed into each view's filter bar. */
export const useFilterTexts = defineStore('filter-texts', () => {
  const workspace = useWorkspace();
  const filters = useFilters();
  const empty = { hosts: '', flows: '', packets: '', graph: '' };
  const texts = reactive({ ...empty });
  // Going to the traffic of a finding or a host shows all of it.
  watch(
    [() => workspace.analysisId, () => filters.scope],
    ([id, scope], [earlierId]) => (id !== earlierId || scope) && Object.assign(texts, empty),
    { flush: 'sync' },
  );
  return { texts };
});

export function analysisRef(): AnalysisRef {
  const { caseId, analysisId } = useWorkspace();
  return { caseId: caseId!, analysisId: analysisId! };
}

/** Criteria that select everything, as the user now judges it. */
export function baseCriteria(): Criteria {
  const workspace = useWorkspace();
  return {
    filter: '',
    timeZone: usePreferences().zone,
    threshold: workspace.analysis?.model.threshold ?? 0,
    hiddenFindings: workspace.hidden.map(({ finding }) => finding.id),
  };
}

/** The filters that hold across views, without the time. */
export function sharedCriteria(): Criteria {
  const { types, protocol, scope, allowsType } = useFilters();
  const ofTypes = useWorkspace().findings.filter(({ type }) => allowsType(type));
  return {
    ...baseCriteria(),
    protocol: protocol ?? undefined,
    host: scope?.kind === 'host' ? scope.id : undefined,
    findings: scope?.kind === 'finding' ? [scope.id] : types.length ? ofTypes.map(({ id }) => id) : undefined,
  };
}

/** Changes whenever an answer would: with the request, and with the names that the user gives to devices. */
export const requestKey = (request: unknown): string => JSON.stringify([request, usePreferences().settings.devices]);

/** The text in a view's filter bar, and the same once typing has paused. */
export function useFilterText(
  view: Subject | 'graph',
  pinned: unknown,
): { text: Ref<string>; settled: Readonly<Ref<string>> } {
  const text = toRef(useFilterTexts().texts, view);
  const { filter } = Object(pinned);
  if (typeof filter === 'string') text.value = filter;
  return { text, settled: refDebounced(text, TYPING_PAUSE_MS) };
}

export function useTableCriteria(subject: Subject): { text: Ref<string>; criteria: ComputedRef<Criteria> } {
  const filters = useFilters();
  const { text, settled } = useFilterText(subject, usePins().takeState());
  return {
    text,
    criteria: computed(() => ({ ...sharedCriteria(), filter: settled.value, window: filters.time ?? undefined })),
  };
}
