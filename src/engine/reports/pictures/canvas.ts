// Pictures use presentation attributes only, which browsers under a strict CSP and the PDF writer both understand.
import { ATTACK_TYPE_COLOURS, NEUTRAL_COLOURS } from '../../../shared/colours.ts';
import type { PageElement } from '../../../shared/report.ts';
import { element } from '../element.ts';
import { PALETTE } from '../palette.ts';

export interface Picture {
  svg: PageElement;
  caption: string;
}

export const WIDTH = 720;
export const TYPE_COLOURS = ATTACK_TYPE_COLOURS.light;
export const NEUTRAL = NEUTRAL_COLOURS.light;

/** Enough for the widest system font that a browser may choose. */
const CHARACTER_WIDTH = 6.5;

export const round = (value: number): number => Math.round(value * 10) / 10;

export function picture(height: number, caption: string, shapes: PageElement[]): Picture {
  const attributes = { viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height, role: 'img' };
  return { svg: element('svg', attributes, element('title', {}, caption), shapes), caption };
}

export function label(x: number, y: number, text: string, attributes: PageElement['attributes'] = {}): PageElement {
  return element('text', { x: round(x), y: round(y), 'font-size': 11, fill: PALETTE.muted, ...attributes }, text);
}

export const heading = (x: number, text: string): PageElement =>
  label(x, 12, text.toUpperCase(), { 'font-size': 9.5, 'font-weight': 'bold', 'letter-spacing': 0.6 });

/** A row of swatches that ends at the right edge. */
export function legend(y: number, entries: { text: string; colour: string }[]): PageElement[] {
  let x = WIDTH;
  return entries.toReversed().flatMap(({ text, colour }) => {
    x -= text.length * CHARACTER_WIDTH + 24;
    return [
      element('rect', { x: round(x + 10), y: y - 8, width: 8, height: 8, rx: 2, fill: colour }),
      label(x + 22, y, text),
    ];
  });
}
