// Notes are Markdown, often with text pasted from packets. Their structure is kept; links, images and HTML become text.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { formatZonedTime, safeText } from '../../../shared/format.ts';
import type { Report } from '../schema.ts';
import { PRIORITY } from './priorities.ts';
import { code, lines, strong, textOf, type Block, type Line } from './tree.ts';

/** Deeper markup is shown as it was typed. */
const MAX_DEPTH = 12;
/** The parser's time grows faster than a note's length and nesting, so past these the note is shown as it was typed. */
const MAX_PARSED_LENGTH = 20_000;
const DEEP_NESTING = /^(?: {0,3}(?:>|[-+*] |\d{1,9}[.)] )){12}/m;
const PRIORITY_STEP = 0.25;

function blocksOf(text: string): Nodes[] {
  if (text.length <= MAX_PARSED_LENGTH && !DEEP_NESTING.test(text)) return fromMarkdown(text).children;
  return text.split('\n').flatMap((value) => (value.trim() ? { type: 'text', value } : []));
}

export function noteBlocks(note: Report['notes'][number], about: string): Block[] {
  const source = (node: Nodes): string => note.text.slice(node.position?.start.offset, node.position?.end.offset);
  // A character reference can spell a control character that the note did not hold.
  const plain = (text: string): string => safeText(text.replaceAll('\n', ' '));
  const spans = (node: Nodes, depth: number): Line => {
    if (node.type === 'text') return [plain(node.value)];
    if (node.type === 'break') return [' '];
    if (node.type === 'inlineCode') return [code(plain(node.value))];
    if (!('children' in node) || depth > MAX_DEPTH) return [plain(source(node))];
    const separator = ['list', 'listItem', 'blockquote'].includes(node.type) ? [' '] : [];
    const inner = node.children.flatMap((child, at) => [...(at ? separator : []), ...spans(child, depth + 1)]);
    if (node.type === 'strong' || node.type === 'heading') return [strong(textOf(inner))];
    if (node.type === 'emphasis') return [{ text: textOf(inner), style: 'emphasis' }];
    return node.type === 'link' && node.url !== textOf(inner) ? [...inner, ` (${plain(node.url)})`] : inner;
  };
  const body = blocksOf(note.text).map((node, at): Block => {
    const priority = PRIORITY.notes + (at + 1) * PRIORITY_STEP;
    if (node.type === 'code') return { kind: 'code', items: lines([node.value], priority) };
    if (node.type !== 'list') return { kind: 'paragraphs', items: lines([spans(node, 0)], priority) };
    const entries = node.children.map((entry) => spans(entry, 1));
    return { kind: node.ordered ? 'steps' : 'bullets', items: lines(entries, priority, 0) };
  });
  const credit = `${note.author && `${note.author}, `}${formatZonedTime(note.time)}`;
  return [
    { kind: 'paragraphs', items: lines([[strong(`Note on ${about}`), ` (${credit})`]], PRIORITY.notes) },
    ...body,
  ];
}
