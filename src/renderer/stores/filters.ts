import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Finding } from '../../shared/analysis.ts';
import type { AttackType } from '../../shared/attack-types.ts';
import { useWorkspace } from './workspace.ts';

export interface TimeRange {
  start: number;
  end: number;
}

/** The finding or host to whose traffic the graph and the tables are narrowed. */
export interface Scope {
  kind: 'finding' | 'host';
  id: string;
}

export type FilterName = 'types' | 'time' | 'protocol' | 'scope';

export function isActiveDuring(finding: Finding, range: TimeRange | null): boolean {
  const spans = finding.episodes.length ? finding.episodes : [finding];
  return !range || spans.some(({ start, end }) => start <= range.end && end >= range.start);
}

/** Filters that hold across views. Values are replaced, never changed in place, so they can be sent to the engine. */
export const useFilters = defineStore('filters', () => {
  const workspace = useWorkspace();
  /** Empty for all types. */
  const types = shallowRef<AttackType[]>([]);
  const time = shallowRef<TimeRange | null>(null);
  /** A name from `Analysis.protocols`. */
  const protocol = shallowRef<string | null>(null);
  const scope = shallowRef<Scope | null>(null);

  const allowsType = (type: AttackType): boolean => !types.value.length || types.value.includes(type);
  const findings = computed(() =>
    workspace.findings.filter((finding) => allowsType(finding.type) && isActiveDuring(finding, time.value)),
  );

  function toggleType(type: AttackType): void {
    types.value = types.value.includes(type) ? types.value.filter((other) => other !== type) : [...types.value, type];
  }

  function clear(): void {
    types.value = [];
    time.value = protocol.value = scope.value = null;
  }

  return { types, time, protocol, scope, findings, allowsType, toggleType, clear };
});
