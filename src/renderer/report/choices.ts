import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import type { ReportRequest } from '../../shared/ipc/reports.ts';
import { SECTION_NAMES, type ReportFormat, type ReportSection } from '../../shared/report.ts';
import type { Scope } from '../stores/filters.ts';
import { useWorkspace } from '../stores/workspace.ts';

export type ReportScope = 'selection' | 'analysis' | 'case';

/** What the report view is set to. It outlives the view, so that a look at the findings loses nothing. */
export const useReportChoices = defineStore('report', () => {
  const workspace = useWorkspace();
  const scope = ref<ReportScope>('analysis');
  const selected = ref<string[]>([]);
  const format = ref<ReportFormat>('pdf');
  const sections = ref<ReportSection[]>([...SECTION_NAMES]);
  const defang = ref(false);
  const pseudonymise = ref(false);

  /** Not those that a verdict keeps out of every report. */
  const selectable = computed(() =>
    workspace.findings.filter(({ id }) => (workspace.verdicts.get(id) ?? 'confirmed') === 'confirmed'),
  );

  const request = computed<ReportRequest | null>(() => {
    if (!workspace.caseId || !workspace.analysisId) return null;
    const findings =
      scope.value === 'selection'
        ? selectable.value.flatMap(({ id }) => (selected.value.includes(id) ? id : []))
        : undefined;
    if (findings?.length === 0) return null;
    return {
      caseId: workspace.caseId,
      analysisId: scope.value === 'case' ? undefined : workspace.analysisId,
      format: format.value,
      sections: [...sections.value],
      findings,
      defang: defang.value,
      pseudonymise: pseudonymise.value,
    };
  });

  let followed: Scope | null = null;

  /** Selects the finding that another view hands over; once, so that coming back keeps what was chosen since. */
  function follow(given: Scope | null): void {
    if (given === followed || given?.kind !== 'finding') return;
    followed = given;
    scope.value = 'selection';
    selected.value = [given.id];
  }

  watch(
    () => workspace.analysisId,
    () => {
      scope.value = 'analysis';
      selected.value = [];
    },
    { flush: 'sync' },
  );

  return { scope, selected, selectable, format, sections, defang, pseudonymise, request, follow };
});
