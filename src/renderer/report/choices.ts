import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import type { ReportRequest } from '../../shared/ipc/reports.ts';
import { SECTION_NAMES, type ReportFormat, type ReportSection } from '../../shared/report.ts';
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

  function selectOnly(findingId: string): void {
    scope.value = 'selection';
    selected.value = [findingId];
  }

  watch(
    () => workspace.analysisId,
    () => {
      scope.value = 'analysis';
      selected.value = [];
    },
    { flush: 'sync' },
  );

  return { scope, selected, selectable, format, sections, defang, pseudonymise, request, selectOnly };
});
