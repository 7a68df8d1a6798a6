import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import type { Severity } from '../../shared/attack-types.ts';
import type { VerdictKind } from '../../shared/case-terms.ts';
import { useFilters } from '../stores/filters.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { findingText, matchesAll } from './search.ts';

export type Order = 'severity' | 'time' | 'packets';

const ORDERS: Record<Order, (a: Finding, b: Finding) => number> = {
  // The analysis lists them most severe first.
  severity: () => 0,
  time: (a, b) => a.start - b.start,
  packets: (a, b) => b.packets - a.packets,
};

/** What the list of findings shows, on top of the shared filters. */
export const useFindingList = defineStore('finding-list', () => {
  const filters = useFilters();
  const workspace = useWorkspace();
  const query = ref('');
  const severity = ref<Severity | null>(null);
  const status = ref<VerdictKind | 'open' | null>(null);
  const order = ref<Order>('severity');

  /** Off at first: working out what a rule would cut reads every flow. */
  const showsRules = ref(false);

  const findings = computed(() =>
    filters.findings
      .filter((finding) => !severity.value || finding.severity === severity.value)
      .filter((finding) => !status.value || (workspace.verdicts.get(finding.id) ?? 'open') === status.value)
      .filter((finding) => !query.value || matchesAll(findingText(finding, workspace.hostsById), query.value))
      .sort(ORDERS[order.value]),
  );

  function reset(): void {
    query.value = '';
    severity.value = status.value = null;
  }

  watch(() => workspace.analysisId, reset);

  return { query, severity, status, order, showsRules, findings, reset };
});
