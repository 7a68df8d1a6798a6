// Draws a node on a 2D canvas, for the graph, its legend and its picture alike.
import { h, render, type Component } from 'vue';
import { blend, isLight, type Mark, type Palette } from './appearance.ts';
import type { Point } from './layout.ts';

const ICON_GRID = 24;
/** Below this radius an icon is a smudge. */
export const ICON_RADIUS = 7;

const iconPaths = new Map<Component, Path2D>();

function iconPath(icon: Component): Path2D {
  const known = iconPaths.get(icon);
  if (known) return known;
  const holder = document.createElement('div');
  render(h(icon), holder);
  const path = new Path2D([...holder.querySelectorAll('svg > *')].map(pathOf).join(''));
  render(null, holder);
  iconPaths.set(icon, path);
  return path;
}

/** As SVG path data. Chromium 146 drops the rest of a frame after a path made by `roundRect` and `addPath`. */
function pathOf(part: Element): string {
  const numbers = (...names: string[]): number[] => names.map((name) => Number(part.getAttribute(name)));
  if (part.tagName === 'path') return `M0 0${part.getAttribute('d')}`;
  if (part.tagName === 'line') return `M${numbers('x1', 'y1', 'x2', 'y2').join(' ')}`;
  if (part.tagName === 'polyline') return `M${part.getAttribute('points')}`;
  const [x, y, width, height, middleX, middleY, radius] = numbers('x', 'y', 'width', 'height', 'cx', 'cy', 'r');
  if (part.tagName === 'rect') return `M${x} ${y}h${width}v${height}h${-width}z`;
  const half = (across: number): string => `a${radius} ${radius} 0 0 0 ${across} 0`;
  return `M${middleX - radius} ${middleY}${half(2 * radius)}${half(-2 * radius)}`;
}

/** How far a mark reaches from its middle. */
export const reachOf = ({ shape, ring }: Mark, radius: number): number =>
  radius * (shape === 'circle' ? 1 : 1.22) + (ring ? ringGap(radius) + 1 : 0);

const ringGap = (radius: number): number => Math.max(2, radius * 0.26);

function outline(context: CanvasRenderingContext2D, shape: Mark['shape'], radius: number): void {
  context.beginPath();
  context.save();
  if (shape === 'diamond') context.rotate(Math.PI / 4);
  if (shape === 'circle' || shape === 'crowd') context.arc(0, 0, radius, 0, Math.PI * 2);
  else context.roundRect(-radius * 0.96, -radius * 0.96, radius * 1.92, radius * 1.92, radius * 0.3);
  context.restore();
}

export function drawMark(
  context: CanvasRenderingContext2D,
  mark: Mark,
  { x, y }: Point,
  radius: number,
  palette: Palette,
): void {
  const { shape, colour, solid, ring, flagged, icon } = mark;
  const paint = (fill: string, stroke: string, width: number): void => {
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    context.fill();
    context.stroke();
  };
  context.save();
  context.translate(x, y);
  if (ring) {
    outline(context, shape, radius * (shape === 'crowd' ? 1.22 : 1) + ringGap(radius));
    paint(palette.surface, ring, Math.max(1, radius * 0.13));
  }
  if (shape === 'crowd') {
    const dots = 14;
    context.fillStyle = colour;
    for (let dot = 0; dot < dots; dot++) {
      const angle = (dot / dots) * Math.PI * 2;
      context.beginPath();
      context.arc(Math.cos(angle) * radius * 1.16, Math.sin(angle) * radius * 1.16, radius * 0.13, 0, Math.PI * 2);
      context.fill();
    }
  }
  outline(context, shape, shape === 'crowd' ? radius * 0.88 : radius);
  paint(solid ? colour : blend(colour, palette.surface, radius < ICON_RADIUS ? 0.6 : 0.2), colour, 1.2);

  if (flagged) {
    context.beginPath();
    context.arc(radius * 0.8, -radius * 0.8, Math.max(3, radius * 0.3), 0, Math.PI * 2);
    paint(palette.danger, palette.surface, 1.5);
  }
  if (icon && radius >= ICON_RADIUS) {
    const size = radius * 1.15;
    context.translate(-size / 2, -size / 2);
    context.scale(size / ICON_GRID, size / ICON_GRID);
    const ink = solid ? (isLight(colour) ? '#111318' : '#ffffff') : blend(palette.text, colour, 0.6);
    Object.assign(context, { strokeStyle: ink, lineWidth: 2.1, lineCap: 'round', lineJoin: 'round' });
    context.stroke(iconPath(icon));
  }
  context.restore();
}
