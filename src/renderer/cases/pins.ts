import { defineStore } from 'pinia';
import type { Pin } from '../../shared/cases.ts';
import { useCase } from '../stores/case.ts';
import { useFilters } from '../stores/filters.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useSelection } from '../stores/selection.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { toast } from '../ui/index.ts';
import { readPinState, type PinState } from './pin-state.ts';

/** A pin is a view with its filters and selection, and whatever state the view adds. */
export const usePins = defineStore('pins', () => {
  const workspace = useWorkspace();
  const navigation = useNavigation();
  const filters = useFilters();
  const selection = useSelection();
  let waiting: unknown;

  async function pin(title: string, own: unknown): Promise<void> {
    if (!workspace.analysisId) return;
    const { types, time, protocol, scope } = filters;
    const state: PinState = {
      filters: { types, time, protocol, scope },
      hostId: selection.hostId,
      findingId: selection.findingId,
      own,
    };
    await useCase().addPin({
      analysisId: workspace.analysisId,
      title,
      view: navigation.view,
      state: JSON.stringify(state),
    });
    toast('Pinned to the case');
  }

  async function show({ analysisId, view, state }: Pin): Promise<void> {
    const pinned = readPinState(state);
    if (analysisId !== workspace.analysisId) await workspace.openCase(workspace.caseId!, analysisId);
    waiting = pinned.own;
    navigation.go(view);
    Object.assign(filters, pinned.filters);
    selection.selectHost(pinned.hostId);
    selection.selectFinding(pinned.findingId);
  }

  /** What a view gave when it was pinned, once, as it is opened through that pin. It may come from an imported case. */
  function takeState(): unknown {
    const state = waiting;
    waiting = undefined;
    return state;
  }

  return { pin, show, takeState };
});
