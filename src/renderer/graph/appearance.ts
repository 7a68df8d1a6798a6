// How nodes and edges look. Shape tells what a node is and did, so no meaning rests on colour alone.
import { Boxes } from '@lucide/vue';
import type { Component } from 'vue';
import type { AttackType } from '../../shared/attack-types.ts';
import { ATTACK_TYPE_COLOURS, categoryColour, type Theme } from '../../shared/colours.ts';
import { formatNumber } from '../../shared/format.ts';
import type { GraphEdge, GraphNode, GraphView } from '../../shared/graph-view.ts';
import { hostIcon } from '../explore/host-look.ts';

export const COLOUR_MODES = ['type', 'score', 'community', 'subnet'] as const;
export type ColourMode = (typeof COLOUR_MODES)[number];

/** The design tokens that a canvas needs, as "#rrggbb". */
export interface Palette {
  theme: Theme;
  surface: string;
  text: string;
  muted: string;
  neutral: string;
  accent: string;
  danger: string;
  warning: string;
  font: string;
}

export interface Mark {
  shape: 'circle' | 'diamond' | 'crowd' | 'group';
  colour: string;
  /** Filled with its colour, where the others are tinted. */
  solid?: boolean;
  /** The colour of the ring around a target. */
  ring?: string;
  flagged?: boolean;
  icon?: Component;
}

export interface Colouring {
  /** Null for a node that the mode says nothing about. */
  colourOf(node: GraphNode): string | null;
  key: { label: string; colour: string }[];
}

const channels = (colour: string): number[] => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const toHex = (values: number[]): string =>
  `#${values.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;

/** `share` of the colour over the background. Opaque, since overlapping edges would add up to a blot. */
export function blend(colour: string, background: string, share: number): string {
  const behind = channels(background);
  return toHex(channels(colour).map((value, at) => value * share + behind[at] * (1 - share)));
}

export const isLight = (colour: string): boolean =>
  channels(colour).reduce((sum, value, at) => sum + value * [0.3, 0.59, 0.11][at], 0) > 150;

export function readPalette(theme: Theme): Palette {
  const probe = document.body.appendChild(document.createElement('span'));
  const [surface, text, muted, neutral, accent, danger, warning] = [
    'surface',
    'text',
    'text-muted',
    'neutral',
    'accent-text',
    'danger',
    'warning',
  ].map((token) => {
    probe.style.color = `var(--${token})`;
    return toHex(getComputedStyle(probe).color.match(/\d+/g)!.slice(0, 3).map(Number));
  });
  const font = getComputedStyle(probe).fontFamily;
  probe.remove();
  return { theme, surface, text, muted, neutral, accent, danger, warning, font };
}

/** Being scanned or being an odd host's peer is too common to stand out for. */
const isHarm = (type: AttackType): boolean => type !== 'scan' && type !== 'unusual-flow';

export const isAttacker = ({ host }: GraphNode): boolean => !!host?.attacks.some((type) => type !== 'unusual-flow');
export const isProminent = ({ host }: GraphNode): boolean =>
  !!host && (host.attacks.length > 0 || host.flagged || host.suffers.some(isHarm));

export function markOf(node: GraphNode, colouring: Colouring, palette: Palette): Mark {
  const { host } = node;
  const colour = colouring.colourOf(node) ?? palette.neutral;
  if (!host) return { shape: 'group', colour, icon: Boxes };
  const suffered = host.suffers.find(isHarm) ?? host.suffers.find((type) => type === 'scan');
  return {
    shape: host.kind === 'crowd' || host.kind === 'range' ? 'crowd' : isAttacker(node) ? 'diamond' : 'circle',
    colour,
    solid: isAttacker(node),
    ring: suffered && blend(ATTACK_TYPE_COLOURS[palette.theme][suffered], palette.surface, isHarm(suffered) ? 1 : 0.55),
    flagged: host.flagged,
    icon: hostIcon(host),
  };
}

/** As a multiple of an ordinary node's. */
export function sizeOf(node: GraphNode): number {
  if (!node.host) return 1 + Math.log10(node.count) * 0.14;
  return node.host.kind === 'device' || isProminent(node) ? 1 : 0.72;
}

const MOST_CATEGORIES = 8;

export function colouringOf(mode: ColourMode, { nodes }: GraphView, threshold: number, palette: Palette): Colouring {
  if (mode === 'type') {
    const typeOf = ({ host }: GraphNode): AttackType | undefined => host?.attacks[0] ?? host?.suffers.find(isHarm);
    return { colourOf: (node) => ATTACK_TYPE_COLOURS[palette.theme][typeOf(node)!] ?? null, key: [] };
  }
  if (mode === 'score') {
    const key = [
      { label: `Over the threshold of ${formatNumber(threshold)}`, colour: palette.danger },
      { label: 'Over half of it', colour: palette.warning },
      { label: 'Lower, or not judged', colour: palette.neutral },
    ];
    return {
      colourOf: ({ score }) => (score > threshold ? key[0].colour : score > threshold / 2 ? key[1].colour : null),
      key,
    };
  }
  const nameOf = (node: GraphNode): string | null =>
    mode === 'subnet' ? node.subnet : node.community === null ? null : `Community ${node.community}`;
  const largest = [...Map.groupBy(nodes, nameOf)]
    .filter(([name]) => name !== null)
    .sort(([, first], [, second]) => second.length - first.length);
  const key = largest
    .slice(0, MOST_CATEGORIES)
    .map(([name], index) => ({ label: name!, colour: categoryColour(index, palette.theme) }));
  const colourOf = (node: GraphNode): string | null => key.find(({ label }) => label === nameOf(node))?.colour ?? null;
  const rest = { label: mode === 'subnet' ? 'Outside, or other' : 'Other', colour: palette.neutral };
  return { colourOf, key: nodes.every(colourOf) ? key : [...key, rest] };
}

const WIDEST_BOLD_FAN = 4;
const MOST_BOLD_EDGES = 30;

/** The edges of attacks, but for a wide fan such as a sweep's. If all were bold none would stand out, so the most severe are. */
export function boldEdges({ edges }: GraphView): Set<string> {
  const attacks = edges.filter(({ type }) => type !== null && type !== 'unusual-flow');
  const fans = [...Map.groupBy(attacks, ({ findings }) => findings[0]).values()];
  const narrow = fans.flatMap((fan) => (fan.length > WIDEST_BOLD_FAN ? [] : fan.map(({ id }) => id)));
  return new Set(narrow.slice(0, MOST_BOLD_EDGES));
}

/** One edge of each finding bears its name: the heaviest. */
export function labelledEdges({ edges }: GraphView): Set<string> {
  const named = edges.filter(({ kind, type }) => kind !== 'traffic' && type !== 'unusual-flow');
  const fans = Map.groupBy(named, ({ kind, findings }) => `${kind} ${findings[0]}`);
  return new Set(
    [...fans.values()].map((fan) => fan.reduce((best, edge) => (edge.bytes > best.bytes ? edge : best)).id),
  );
}

/** `fineness` runs from 0 for a few edges to 1 for thousands. */
export function edgeLook(
  edge: GraphEdge,
  isBold: boolean,
  fineness: number,
  palette: Palette,
): { size: number; colour: string } {
  if (!edge.type) {
    const weight = Math.min(1, Math.max(0, Math.log10(edge.bytes + 1) - 3) / 5);
    return {
      size: 2 - fineness + weight * 1.2,
      colour: blend(palette.neutral, palette.surface, 0.72 - fineness * 0.5 + weight * 0.25),
    };
  }
  const colour = ATTACK_TYPE_COLOURS[palette.theme][edge.type];
  if (!isBold) return { size: 1.7, colour: blend(colour, palette.surface, 0.55) };
  return { size: edge.kind === 'forgery' ? 2.2 : 3.8, colour };
}
