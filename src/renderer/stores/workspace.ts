import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Analysis } from '../../shared/analysis.ts';
import type { CaseRecord } from '../../shared/cases.ts';
import { hostName, safeText } from '../../shared/format.ts';
import { applyPreferences } from '../../shared/safelist.ts';
import { call } from '../ipc.ts';
import { usePreferences } from './preferences.ts';

/** The open case, and the one of its analyses that every view shows. */
export const useWorkspace = defineStore('workspace', () => {
  const preferences = usePreferences();
  const record = shallowRef<CaseRecord | null>(null);
  const analysisId = shallowRef<string | null>(null);
  /** As the engine made it, before the safelist, names and sensitivity. */
  const stored = shallowRef<Analysis | null>(null);

  const shown = computed(() => stored.value && applyPreferences(stored.value, preferences));
  const analysis = computed(() => shown.value?.analysis ?? null);
  const hidden = computed(() => shown.value?.hidden ?? []);
  const criticality = computed(() => shown.value?.criticality);
  const caseId = computed(() => record.value?.case.id ?? null);
  const findings = computed(() => analysis.value?.findings ?? []);
  const findingsById = computed(() => new Map(findings.value.map((finding) => [finding.id, finding])));
  const hostsById = computed(() => new Map(analysis.value?.hosts.map((host) => [host.id, host])));
  const verdicts = computed(
    () => new Map(record.value?.verdicts.map(({ findingId, verdict }) => [findingId, verdict])),
  );

  /** Whether the analyst has judged it a false positive or expected. */
  const isDismissed = (findingId: string): boolean => (verdicts.value.get(findingId) ?? 'confirmed') !== 'confirmed';

  function nameOf(hostId: string): string {
    const host = hostsById.value.get(hostId);
    return host ? hostName(host) : safeText(hostId);
  }

  let lastRequest = 0;

  /** Without an id, its latest analysis, if it has one. The shell then starts afresh. */
  async function openCase(caseId: string, wanted?: string): Promise<void> {
    const request = ++lastRequest;
    const opened = await call('cases.read', { caseId });
    const id = wanted ?? opened.analyses.at(0)?.id ?? null;
    const result = id === null ? null : JSON.parse(await call('cases.analysis', { caseId, analysisId: id }));
    if (request !== lastRequest) return;
    record.value = opened;
    stored.value = result;
    analysisId.value = id;
  }

  function closeCase(): void {
    lastRequest++;
    record.value = stored.value = analysisId.value = null;
  }

  return {
    openCase,
    closeCase,
    record,
    caseId,
    analysisId,
    stored,
    analysis,
    hidden,
    criticality,
    findings,
    findingsById,
    hostsById,
    verdicts,
    isDismissed,
    nameOf,
  };
});
