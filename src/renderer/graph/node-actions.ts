import { Crosshair, Expand, PinOff, Shrink } from '@lucide/vue';
import type { GraphNode } from '../../shared/graph-view.ts';
import type { Command } from '../commands/registry.ts';
import { useNavigation } from '../stores/navigation.ts';
import { useGraphState } from './state.ts';

/** What can be done to a node, for its menu and, with the selected one, for keys and the palette. */
export function nodeActions(node: GraphNode): Command[] {
  const state = useGraphState();
  const { id, host, parent } = node;
  const isExpanded = state.choices.expanded.includes(id);
  const unfolding = host ? (isExpanded ? 'Hide the added neighbours' : 'Add its neighbours') : 'Open the group';
  const actions: Omit<Command, 'group'>[] = [
    {
      id: 'graph-unfold',
      title: unfolding,
      icon: isExpanded ? Shrink : Expand,
      keys: 'e',
      run: () => state.unfold(node),
    },
    {
      id: 'graph-isolate',
      title: 'Show only it and its neighbours',
      icon: Crosshair,
      keys: 'i',
      disabled: !host,
      run: () => useNavigation().go('graph', { kind: 'host', id }),
    },
    {
      id: 'graph-close-group',
      title: 'Close its group',
      icon: Shrink,
      keys: 'shift+c',
      disabled: !parent,
      run: () => state.closeGroup(parent!),
    },
    {
      id: 'graph-unpin',
      title: 'Unpin',
      icon: PinOff,
      keys: 'u',
      disabled: !(id in state.choices.pinned),
      run: () => state.unpin(id),
    },
  ];
  return actions.filter(({ disabled }) => !disabled).map((action) => ({ ...action, group: 'Graph' }));
}
