// What is drawn over Sigma's edges and dots: marks, and as many labels as fit without touching each other.
import { blend, type Mark, type Palette } from './appearance.ts';
import type { Point } from './layout.ts';
import { drawMark, reachOf } from './marks.ts';

export interface DrawnNode extends Point {
  mark: Mark;
  radius: number;
  /** Sigma has drawn it already. */
  isDot: boolean;
  label: string;
  prominent: boolean;
  /** A device of the network itself, whose name is drawn stronger than an outside host's. */
  local: boolean;
  dimmed: boolean;
  selected: boolean;
  pinned: boolean;
}

export interface DrawnLabel {
  from: Point;
  to: Point;
  text: string;
  colour: string;
}

export interface DrawnArrow {
  from: Point;
  to: Point;
  /** How far from `to` its tip lies, and the size of its head. */
  gap: number;
  length: number;
  width: number;
  isAttack: boolean;
}

interface Box extends Point {
  width: number;
  height: number;
}

/** With less room a node than this, in square pixels, only the first few are named. Zooming in names more. */
const AREA_PER_NODE = 3500;
const AREA_PER_CROWDED_LABEL = 9000;
/** The labels of the first nodes may cover a mark or even an attack's arrowhead, though never another label. */
const INSISTING = 10;
/** A label covers the least that it can. */
const Taken = { No: 0, ByPlainArrow: 1, ByMark: 2, ByAttackArrow: 3, ByLabel: 4 } as const;
const LONGEST_LABEL = 40;
const CELL = 6;

/** Which parts of the canvas are taken, on a coarse grid. */
class Space {
  private readonly cells: Uint8Array;
  private readonly columns: number;
  private readonly rows: number;

  constructor(width: number, height: number) {
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  private cellsOf({ x, y, width, height }: Box): number[] {
    const cells = [];
    for (let row = Math.round(y / CELL); row < Math.round((y + height) / CELL); row++) {
      for (let column = Math.round(x / CELL); column < Math.round((x + width) / CELL); column++) {
        cells.push(
          row < 0 || column < 0 || row >= this.rows || column >= this.columns ? -1 : row * this.columns + column,
        );
      }
    }
    return cells;
  }

  take(box: Box, by: number): void {
    for (const cell of this.cellsOf(box)) if (cell >= 0) this.cells[cell] = Math.max(this.cells[cell], by);
  }

  /** Takes the first of these that is within the canvas and covers the least. */
  claim(boxes: Box[], insist: boolean): Box | undefined {
    let box: Box | undefined;
    let least: number = insist ? Taken.ByLabel : Taken.ByMark;
    for (const candidate of boxes) {
      const covers = Math.max(...this.cellsOf(candidate).map((cell) => this.cells[cell] ?? Taken.ByLabel));
      if (covers < least) [box, least] = [candidate, covers];
      if (least === Taken.No) break;
    }
    if (box) this.take(box, Taken.ByLabel);
    return box;
  }
}

const shorten = (text: string): string =>
  text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 18)}…${text.slice(-17)}` : text;

/** Around the triangle, and half a cell more, which the grid may round away. */
function arrowheadOf({ from, to, gap, length, width }: DrawnArrow): Box {
  const distance = Math.hypot(from.x - to.x, from.y - to.y) || 1;
  const [backX, backY] = [(from.x - to.x) / distance, (from.y - to.y) / distance];
  const extent = (end: number, back: number, across: number): [number, number] => {
    const base = end + back * (gap + length);
    const corners = [end + back * gap, base - (across * width) / 2, base + (across * width) / 2];
    return [Math.min(...corners) - CELL / 2, Math.max(...corners) - Math.min(...corners) + CELL];
  };
  const [horizontal, vertical] = [extent(to.x, backX, backY), extent(to.y, backY, backX)];
  return { x: horizontal[0], y: vertical[0], width: horizontal[1], height: vertical[1] };
}

/** `nodes` come in the order in which they deserve a label. */
export function drawOverlay(
  context: CanvasRenderingContext2D,
  size: { width: number; height: number },
  nodes: DrawnNode[],
  edgeLabels: DrawnLabel[],
  arrows: DrawnArrow[],
  palette: Palette,
): void {
  const space = new Space(size.width, size.height);
  const visible = nodes.filter(({ x, y }) => x > -40 && y > -40 && x < size.width + 40 && y < size.height + 40);
  for (const node of visible.toReversed()) {
    if (node.isDot) continue;
    const reach = reachOf(node.mark, node.radius);
    if (!node.dimmed)
      space.take(
        { x: node.x - reach * 0.8, y: node.y - reach * 0.8, width: reach * 1.6, height: reach * 1.6 },
        Taken.ByMark,
      );
    drawNode(context, node, reach, palette);
  }
  for (const arrow of arrows) space.take(arrowheadOf(arrow), arrow.isAttack ? Taken.ByAttackArrow : Taken.ByPlainArrow);
  context.globalAlpha = 1;
  Object.assign(context, { textAlign: 'left', textBaseline: 'middle', lineJoin: 'round' });
  const lit = visible.filter(({ dimmed }) => !dimmed);
  const crowded = lit.length > (size.width * size.height) / AREA_PER_NODE;
  const named = lit.slice(0, crowded ? (size.width * size.height) / AREA_PER_CROWDED_LABEL : Infinity);
  named.forEach((node, rank) => node.prominent && drawNodeLabel(context, node, space, rank < INSISTING, palette));
  for (const label of edgeLabels.slice(0, crowded ? INSISTING : Infinity))
    drawEdgeLabel(context, label, space, palette);
  for (const node of named) if (!node.prominent) drawNodeLabel(context, node, space, false, palette);
}

function drawNode(context: CanvasRenderingContext2D, node: DrawnNode, reach: number, palette: Palette): void {
  const disc = (x: number, y: number, radius: number, colour: string): void => {
    context.beginPath();
    context.arc(x, y, radius, 0, Math.PI * 2);
    context.fillStyle = colour;
    context.fill();
  };
  context.globalAlpha = node.dimmed ? 0.18 : 1;
  if (node.selected) {
    disc(node.x, node.y, reach + 6, blend(palette.accent, palette.surface, 0.25));
    Object.assign(context, { strokeStyle: palette.accent, lineWidth: 1.5 });
    context.stroke();
  }
  drawMark(context, node.mark, node, node.radius, palette);
  if (node.pinned) disc(node.x - node.radius * 0.8, node.y - node.radius * 0.8, 2.5, palette.text);
}

function drawNodeLabel(
  context: CanvasRenderingContext2D,
  node: DrawnNode,
  space: Space,
  insist: boolean,
  palette: Palette,
): void {
  const { x, y, prominent, local } = node;
  const text = shorten(node.label);
  context.font = `${prominent ? 650 : local ? 500 : 400} ${prominent || node.radius > 13 ? 12 : 11}px ${palette.font}`;
  const [width, height] = [context.measureText(text).width + 6, 14];
  const reach = reachOf(node.mark, node.radius) + (node.selected ? 7 : 2);
  const places = [
    { x: x - width / 2, y: y + reach },
    { x: x - width / 2, y: y - reach - height },
    { x: x + reach, y: y - height / 2 },
    { x: x - reach - width, y: y - height / 2 },
  ].map((corner) => ({ ...corner, width, height }));
  const box = space.claim(places, insist);
  if (!box) return;
  Object.assign(context, {
    strokeStyle: palette.surface,
    lineWidth: 4,
    fillStyle: prominent || local ? palette.text : palette.muted,
  });
  context.strokeText(text, box.x + 3, box.y + height / 2);
  context.fillText(text, box.x + 3, box.y + height / 2);
}

function drawEdgeLabel(
  context: CanvasRenderingContext2D,
  { from, to, text, colour }: DrawnLabel,
  space: Space,
  palette: Palette,
): void {
  context.font = `550 11px ${palette.font}`;
  const [width, height] = [context.measureText(text).width + 12, 18];
  const box = space.claim(
    [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74].map((share) => ({
      x: from.x + (to.x - from.x) * share - width / 2,
      y: from.y + (to.y - from.y) * share - height / 2,
      width,
      height,
    })),
    false,
  );
  if (!box) return;
  context.beginPath();
  context.roundRect(box.x, box.y, width, height, height / 2);
  Object.assign(context, { fillStyle: blend(colour, palette.surface, 0.14), strokeStyle: colour, lineWidth: 1 });
  context.fill();
  context.stroke();
  context.fillStyle = palette.text;
  context.fillText(text, box.x + 6, box.y + height / 2 + 0.5);
}
