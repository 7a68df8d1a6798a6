import { computed, shallowRef, watch, type Ref, type ShallowRef } from 'vue';
import type { GraphRequest, GraphView } from '../../shared/graph-view.ts';
import type { FilterProblem } from '../../shared/queries.ts';
import { analysisRef, requestKey, sharedCriteria } from '../explore/criteria.ts';
import { call } from '../ipc.ts';
import { useSelection } from '../stores/selection.ts';
import { useLatest } from '../ui/use-latest.ts';
import type { Positions } from './placer.ts';
import { useGraphState } from './state.ts';

interface LoadedGraph {
  /** The last good picture, which stays while the next is made or the filter is wrong. */
  shown: ShallowRef<{ view: GraphView; positions: Positions } | null>;
  problem: ShallowRef<FilterProblem | null>;
  error: ShallowRef<unknown>;
  loading: ShallowRef<boolean>;
}

function graphRequest(filter: string): GraphRequest {
  const { host, ...criteria } = sharedCriteria();
  const { grouping, minScore, opened, expanded, revealed } = useGraphState().choices;
  return {
    criteria: { ...criteria, filter, minScore },
    grouping,
    opened,
    expanded: host ? [host, ...expanded] : expanded,
    isolate: host !== undefined,
    revealed,
  };
}

/** Has the engine and the placer work out the unfiltered graph, which both remember. */
export async function preloadGraph(): Promise<void> {
  const answer = await call('explore.graph', { ...analysisRef(), ...graphRequest('') });
  if ('value' in answer) await useGraphState().placer.layOut(answer.value, {});
}

/** Asks for the graph and lays it out. Time and colour are no part of the request: they only restyle. */
export function useGraph(filter: Readonly<Ref<string>>): LoadedGraph {
  const state = useGraphState();
  const selection = useSelection();
  const shown: LoadedGraph['shown'] = shallowRef(null);
  const problem: LoadedGraph['problem'] = shallowRef(null);

  const request = computed(() => graphRequest(filter.value));

  const { value, error, loading } = useLatest(
    () => requestKey(request.value),
    async () => {
      const answer = await call('explore.graph', { ...analysisRef(), ...request.value });
      problem.value = 'problem' in answer ? answer.problem : null;
      return 'problem' in answer
        ? shown.value
        : { view: answer.value, positions: await state.placer.place(answer.value, state.choices.pinned) };
    },
  );
  watch(value, () => (shown.value = value.value));

  // A host that is selected, here or elsewhere, comes out of its group.
  watch([() => selection.hostId, () => shown.value !== null], ([id]) => {
    if (id && shown.value && !shown.value.view.nodes.some((node) => node.id === id)) {
      state.change({ revealed: [...state.choices.revealed, id] });
    }
  });

  return { shown, problem, error, loading };
}
