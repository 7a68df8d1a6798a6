// A report as people read it, in no particular markup. Every string is text, for each format to escape.
import type { Severity } from '../../../shared/attack-types.ts';
import type { Tlp } from '../../../shared/case-terms.ts';
import type { PageElement } from '../../../shared/report.ts';

export type Span = string | { text: string; style: 'strong' | 'emphasis' | 'code' };
export type Line = Span[];

/** A paragraph, list entry, table row or piece of code: the unit that is kept or left out. */
export interface Item {
  /** One, but for a row of facts or of a table. */
  cells: Line[];
  /** Where space is short, the highest numbers go first. */
  priority: number;
}

export type Block = { items: Item[] } & (
  | { kind: 'paragraphs' | 'warnings' | 'bullets' | 'steps' | 'facts' | 'code' }
  | { kind: 'table'; head: string[]; /** Shares of the page's width. */ widths: number[] }
  | { kind: 'picture'; svg: PageElement }
);

export interface Section {
  heading: string | null;
  /** A section of level 3 is part of the level 2 before it. */
  level: 2 | 3;
  /** What to call it in the notice of what was left out. */
  topic: string;
  blocks: Block[];
}

export interface Document {
  title: string;
  severity: Severity | null;
  tlp: Tlp | null;
  /** Who issued it and when. */
  byline: string;
  sections: Section[];
}

export const strong = (text: string): Span => ({ text, style: 'strong' });
export const code = (text: string): Span => ({ text, style: 'code' });

export const textOf = (line: Line): string =>
  line.map((span) => (typeof span === 'string' ? span : span.text)).join('');

/** The usual way to write a block's items: each is a little less important than the one before. */
export function rows(cells: (string | Line)[][], priority: number, step = 1): Item[] {
  return cells.map((row, at) => ({
    cells: row.map((cell) => (typeof cell === 'string' ? [cell] : cell)),
    priority: priority + at * step,
  }));
}

export const lines = (texts: (string | Line)[], priority: number, step = 1): Item[] =>
  rows(
    texts.map((text) => [text]),
    priority,
    step,
  );

/** Without empty blocks, nor headings that have nothing under them. */
export function withoutEmpty(sections: Section[]): Section[] {
  const kept: Section[] = [];
  for (const section of sections.toReversed()) {
    const blocks = section.blocks.filter((block) => block.items.length);
    if (blocks.length || (section.level === 2 && kept.at(-1)?.level === 3)) kept.push({ ...section, blocks });
  }
  return kept.reverse();
}

export function mapItems(sections: Section[], change: (items: Item[], block: Block) => Item[]): Section[] {
  return sections.map((section) => ({
    ...section,
    blocks: section.blocks.map((block) => ({ ...block, items: change(block.items, block) })),
  }));
}

/** The line under the title, for formats that have no masthead. */
export const bylineOf = ({ tlp, byline }: Document): string => (tlp ? `${tlpLabel(tlp)} · ${byline}` : byline);

export const tlpLabel = (tlp: Tlp): string => `TLP:${tlp.toUpperCase()}`;
