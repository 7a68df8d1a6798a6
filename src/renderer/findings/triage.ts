import { computed, watch, type ComputedRef } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import { VERDICT_LABELS, type VerdictKind } from '../../shared/case-terms.ts';
import { safeText } from '../../shared/format.ts';
import { call } from '../ipc.ts';
import { useCase } from '../stores/case.ts';
import { useFilters } from '../stores/filters.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { toast } from '../ui/index.ts';
import { useFindingList } from './finding-list.ts';

export interface Triage {
  current: ComputedRef<Finding | undefined>;
  /** Selects the finding that many rows further down, as far as the list goes. */
  move: (rows: number) => void;
  /** Records a verdict on the current finding; null takes it back. */
  judge: (verdict: VerdictKind | null) => Promise<void>;
}

/** Keeps one finding of the list selected, and steps through them. */
export function useTriage(): Triage {
  const filters = useFilters();
  const list = useFindingList();
  const openCase = useCase();
  const selection = useSelection();
  const workspace = useWorkspace();

  const position = computed(() => list.findings.findIndex(({ id }) => id === selection.findingId));
  const current = computed(() => list.findings[Math.max(position.value, 0)]);

  // A finding chosen elsewhere must not stay hidden behind this list's own search.
  watch(
    () => selection.findingId,
    (chosen) => {
      if (position.value < 0 && filters.findings.some(({ id }) => id === chosen)) list.reset();
    },
    { immediate: true, flush: 'sync' },
  );
  watch(
    () => current.value?.id,
    (id) => selection.selectFinding(id ?? null),
    { immediate: true },
  );

  function move(rows: number): void {
    const next = list.findings[Math.min(Math.max(position.value + rows, 0), list.findings.length - 1)];
    if (next) selection.selectFinding(next.id);
  }

  async function judge(verdict: VerdictKind | null): Promise<void> {
    const { id, title } = current.value;
    const before = workspace.verdicts.get(id) ?? null;
    if (verdict === before) return;
    await openCase.setVerdict(id, verdict);
    const { caseId } = workspace;
    toast(`${verdict ? VERDICT_LABELS[verdict] : 'Verdict cleared'}: ${safeText(title)}`, {
      async undo() {
        openCase.adopt(await call('cases.setVerdict', { caseId: caseId!, findingId: id, verdict: before }));
        selection.selectFinding(id);
      },
    });
  }

  return { current, move, judge };
}
