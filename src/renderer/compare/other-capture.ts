import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { AnalysisEntry, CaseSummary } from '../../shared/cases.ts';
import { formatList, formatTime, safeText } from '../../shared/format.ts';
import { call, runJob } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { useCase } from '../stores/case.ts';

/** The analysis with which the open one is compared. */
export const useOtherCapture = defineStore('other-capture', () => {
  const workspace = useWorkspace();
  const preferences = usePreferences();
  const cases = shallowRef<CaseSummary[]>([]);
  const chosenId = ref<string | null>(null);
  const isEarlier = ref(true);
  const stage = ref('');
  /** Set while a file is being analysed. */
  const cancel = shallowRef<(() => void) | null>(null);

  /** The other analyses of this case, then the latest of each other case. */
  const candidates = computed(() => {
    const entry = (
      caseId: string,
      { id, captures, time }: AnalysisEntry,
    ): { caseId: string; analysisId: string; label: string } => {
      const names = formatList(
        captures.map(({ name }) => name),
        1,
      );
      return {
        caseId,
        analysisId: id,
        label: `${safeText(names)}, analysed ${formatTime(time, preferences.zone).slice(0, 16)}`,
      };
    };
    return [
      ...(workspace.record?.analyses ?? []).map((analysis) => entry(workspace.caseId!, analysis)),
      ...cases.value.flatMap(({ id, latest }) => (latest && id !== workspace.caseId ? entry(id, latest) : [])),
    ].filter(({ analysisId }) => analysisId !== workspace.analysisId);
  });
  const chosen = computed(() => candidates.value.find(({ analysisId }) => analysisId === chosenId.value) ?? null);

  async function refresh(): Promise<void> {
    cases.value = await call('cases.list', {});
  }

  /** The file gets a case of its own, and the open one stays open. */
  async function analyseFile(): Promise<void> {
    const files = await call('files.open', { title: 'Choose the capture to compare with', multiple: true });
    if (!files.length) return;
    const controller = new AbortController();
    cancel.value = () => controller.abort();
    stage.value = '';
    try {
      const saved = await runJob(
        'analysis.run',
        { of: 'files', files, caseId: null },
        { signal: controller.signal, onProgress: (progress) => (stage.value = progress.stage) },
      );
      await Promise.all([refresh(), useCase().refresh()]);
      chosenId.value = saved.analysisId;
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      cancel.value = null;
    }
  }

  watch(
    () => workspace.analysisId,
    () => (chosenId.value = null),
  );

  return { candidates, chosenId, chosen, isEarlier, stage, cancel, refresh, analyseFile };
});
