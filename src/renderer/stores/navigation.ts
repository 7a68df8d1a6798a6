import { defineStore } from 'pinia';
import { ref, shallowReactive, watch } from 'vue';
import { useFilters, type Scope } from './filters.ts';
import { useSelection } from './selection.ts';
import { useWorkspace } from './workspace.ts';

interface Place {
  view: string;
  scope: Scope | null;
  hostId: string | null;
  findingId: string | null;
}

export const useNavigation = defineStore('navigation', () => {
  const selection = useSelection();
  const filters = useFilters();
  const workspace = useWorkspace();
  /** The id of an entry in views.ts. */
  const view = ref('start');
  const behind = shallowReactive<Place[]>([]);
  const ahead = shallowReactive<Place[]>([]);

  function here(): Place {
    return { view: view.value, scope: filters.scope, hostId: selection.hostId, findingId: selection.findingId };
  }

  function arrive(place: Place): void {
    filters.scope = place.scope;
    selection.selectHost(place.hostId);
    selection.selectFinding(place.findingId);
    view.value = place.view;
  }

  function visit(change: Partial<Place>): void {
    const next = { ...here(), ...change };
    if (JSON.stringify(next) === JSON.stringify(here())) return;
    behind.push(here());
    ahead.length = 0;
    arrive(next);
  }

  function step(from: Place[], to: Place[]): void {
    const place = from.pop();
    if (!place) return;
    to.push(here());
    arrive(place);
  }

  /** Opens a view; with a scope, narrowed to that finding's or host's traffic. */
  function go(id: string, scope?: Scope): void {
    visit(scope ? { view: id, scope, [`${scope.kind}Id`]: scope.id } : { view: id });
  }

  function showFinding(findingId: string): void {
    if (!filters.findings.some(({ id }) => id === findingId)) filters.clear();
    visit({ view: 'findings', findingId });
  }

  // Selections, filters and history mean nothing in another analysis.
  watch(
    () => workspace.analysisId,
    (id) => {
      behind.length = ahead.length = 0;
      filters.clear();
      selection.clear();
      if (id) view.value = 'overview';
    },
    { flush: 'sync' },
  );

  /** Also leaves the list of cases for the one that is open already. A case without an analysis has only its own page. */
  async function openCase(caseId: string): Promise<void> {
    await workspace.openCase(caseId);
    go(workspace.analysis ? 'overview' : 'case');
  }

  const back = (): void => step(behind, ahead);
  const forward = (): void => step(ahead, behind);

  return { view, behind, ahead, go, openCase, showFinding, back, forward };
});
