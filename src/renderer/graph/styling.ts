// From a graph and the user's choices to how each node and edge is drawn now.
import { ATTACK_TYPE_COLOURS } from '../../shared/colours.ts';
import type { GraphEdge, GraphNode, GraphView, Span } from '../../shared/graph-view.ts';
import {
  blend,
  boldEdges,
  edgeLook,
  isProminent,
  labelledEdges,
  markOf,
  sizeOf,
  type Colouring,
  type Palette,
} from './appearance.ts';
import type { Point } from './layout.ts';
import type { DrawnNode } from './overlay.ts';

export interface Style {
  palette: Palette;
  colouring: Colouring;
  selected: string | null;
  /** Only it and its neighbours stay lit. */
  hovered: string | null;
  window: Span | null;
  pinned: Record<string, Point>;
}

export interface EdgeStyle {
  size: number;
  colour: string;
  /** Sigma draws each kind in a pass of its own, in this order. */
  kind: 'line' | 'flow' | 'attack';
  hidden: boolean;
  /** Higher is drawn later. */
  layer: number;
  label: { text: string; colour: string } | null;
}

export interface Styled {
  /** In the order in which they deserve a label. */
  nodes: Map<string, Omit<DrawnNode, keyof Point>>;
  edges: Map<string, EdgeStyle>;
}

const DOT_RADIUS = 4.5;

const overlaps = (window: Span | null, { start, end }: Span): boolean =>
  !window || (start <= window.end && end >= window.start);
export const isActive = (edge: GraphEdge, window: Span | null): boolean =>
  edge.spans.some((span) => overlaps(window, span));

/** A crowd's or a range's label ends in its prefix, which the tooltip shows. */
const shortLabel = ({ host, label }: GraphNode): string =>
  host?.kind === 'crowd' || host?.kind === 'range' ? label.replace(/ in \S+$/, '') : label;

/** `area` is the stage's, in square pixels. */
export function styleGraph(view: GraphView, style: Style, area: number): Styled {
  const { palette, colouring, selected, hovered, window } = style;
  const touches = ({ source, target }: GraphEdge, id: string | null): boolean => source === id || target === id;
  const active = view.edges.filter((edge) => isActive(edge, window));
  const lit = new Set(
    (hovered ? active.filter((edge) => touches(edge, hovered)) : active).flatMap(({ source, target }) => [
      source,
      target,
    ]),
  );
  const isDimmed = ({ id }: GraphNode): boolean =>
    !!(hovered || window) && !lit.has(id) && id !== hovered && id !== selected;

  const roomFor = (count: number): number => Math.sqrt(area / Math.max(count, 1)) * 0.105;
  const ordinary = Math.max(2.5, Math.min(roomFor(view.nodes.length), 19));
  const large = Math.max(ordinary * 1.2, Math.min(roomFor(view.nodes.filter(isProminent).length), 14));
  const rank = (node: GraphNode): number =>
    [
      node.id === hovered || node.id === selected,
      node.host?.attacks.length,
      isProminent(node),
      node.host?.role === 'gateway',
      !node.host,
      node.host?.kind === 'device',
      true,
    ].findIndex(Boolean);

  const nodes: Styled['nodes'] = new Map();
  for (const node of view.nodes.toSorted((first, second) => rank(first) - rank(second) || second.bytes - first.bytes)) {
    const mark = markOf(node, colouring, palette);
    const radius = (isProminent(node) ? large : node.host ? ordinary : Math.max(ordinary, 5)) * sizeOf(node);
    const [prominent, pinned] = [isProminent(node) || rank(node) === 0, node.id in style.pinned];
    const isDot = radius < DOT_RADIUS && !prominent && !pinned && !mark.ring;
    nodes.set(node.id, {
      mark,
      radius,
      isDot,
      label: shortLabel(node),
      prominent,
      local: node.host?.kind === 'device',
      dimmed: isDimmed(node),
      selected: node.id === selected,
      pinned,
    });
  }

  const [bold, labelled] = [boldEdges(view), labelledEdges({ ...view, edges: active })];
  const fineness = Math.max(0, Math.min((Math.log10(view.edges.length) - 1.2) / 1.8, 1));
  const edges: Styled['edges'] = new Map();
  for (const edge of view.edges) {
    const look = edgeLook(edge, bold.has(edge.id), fineness, palette);
    const stressed = touches(edge, hovered ?? selected);
    const faded = hovered !== null && !stressed;
    const colour = stressed && !edge.type ? blend(palette.muted, palette.surface, 0.65) : look.colour;
    edges.set(edge.id, {
      size: look.size,
      colour: faded ? blend(colour, palette.surface, 0.16) : colour,
      kind: edge.type && !faded ? 'attack' : edge.type || stressed || view.edges.length < 30 ? 'flow' : 'line',
      hidden: !isActive(edge, window),
      layer: faded ? 0 : edge.type ? 2 + look.size : Number(stressed),
      label:
        edge.type && labelled.has(edge.id) && !faded
          ? { text: edge.label, colour: ATTACK_TYPE_COLOURS[palette.theme][edge.type] }
          : null,
    });
  }
  return { nodes, edges };
}
