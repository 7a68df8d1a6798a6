import { defineStore } from 'pinia';
import { markRaw, shallowRef, watch } from 'vue';
import type { GraphNode, Grouping } from '../../shared/graph-view.ts';
import { useFilters } from '../stores/filters.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { COLOUR_MODES, type ColourMode } from './appearance.ts';
import type { Point } from './layout.ts';
import { Placer } from './placer.ts';

export const GROUPING_LABELS: Record<Grouping, string> = {
  auto: 'Group as needed',
  subnet: 'Group by subnet',
  community: 'Group by community',
  site: 'Group by site',
};

/** Stored with pins: add to it, but never change what a field means. */
export interface GraphChoices {
  colourBy: ColourMode;
  grouping: Grouping;
  minScore: number;
  opened: string[];
  expanded: string[];
  revealed: string[];
  /** Where the user dragged nodes. */
  pinned: Record<string, Point>;
}

/** Keeps what makes sense of a pin's state, which may come from an imported case. Of nothing, it gives the defaults. */
export function readChoices(state: unknown): GraphChoices {
  const { colourBy, grouping, minScore, opened, expanded, revealed, pinned } = Object(state);
  const texts = (list: unknown): string[] =>
    Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
  const points = Object.entries<Point>(Object(pinned)).filter(
    ([, point]) => Number.isFinite(point?.x) && Number.isFinite(point.y),
  );
  return {
    colourBy: COLOUR_MODES.find((mode) => mode === colourBy) ?? 'type',
    grouping: Object.hasOwn(GROUPING_LABELS, String(grouping)) ? grouping : 'auto',
    minScore: Number.isFinite(minScore) ? minScore : 0,
    opened: texts(opened),
    expanded: texts(expanded),
    revealed: texts(revealed),
    pinned: Object.fromEntries(points.map(([id, { x, y }]) => [id, { x, y }])),
  };
}

/** Outlives the view, so that the graph is as it was left. */
export const useGraphState = defineStore('graph', () => {
  const workspace = useWorkspace();
  const filters = useFilters();
  function defaults(): GraphChoices {
    const sites = new Set(workspace.stored?.hosts.flatMap((host) => host.sites));
    return readChoices({ grouping: sites.size > 1 ? 'site' : 'auto' });
  }
  const choices = shallowRef(defaults());
  const asTable = shallowRef(false);
  const placer = markRaw(new Placer());

  function change(changes: Partial<GraphChoices>): void {
    choices.value = { ...choices.value, ...changes };
  }

  const toggled = (list: string[], id: string): string[] =>
    list.includes(id) ? list.filter((other) => other !== id) : [...list, id];

  /** Opens a group. For a host, adds its neighbours or takes them away again. */
  function unfold({ id, host }: GraphNode): void {
    const list = host ? 'expanded' : 'opened';
    change({ [list]: toggled(choices.value[list], id) });
  }

  function closeGroup(id: string): void {
    change({ opened: choices.value.opened.filter((other) => other !== id && !other.startsWith(`${id}/`)) });
  }

  function unpin(id: string): void {
    change({ pinned: Object.fromEntries(Object.entries(choices.value.pinned).filter(([other]) => other !== id)) });
  }

  function reset(): void {
    change({ opened: [], expanded: [], revealed: [], pinned: {} });
  }

  watch(
    () => filters.scope,
    () => change({ expanded: [], revealed: [] }),
    { flush: 'sync' },
  );
  watch(
    () => workspace.analysisId,
    () => {
      choices.value = defaults();
      placer.forget();
    },
    { flush: 'sync' },
  );

  return { choices, asTable, placer, change, unfold, closeGroup, unpin, reset };
});
