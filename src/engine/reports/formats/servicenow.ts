import { bylineOf, textOf, type Block, type Document } from '../document/tree.ts';
import { clip } from '../strings.ts';

const SHORT_DESCRIPTION = 160;

/** "[code]" turns HTML on, and "@[" starts a mention. */
export const escapeServiceNow = (text: string): string => text.replace(/\[(?=\s*\/?\s*code)|(?<=@)\[/gi, '\\x5b');

function linesOf(block: Block): string[] {
  return block.items.map(({ cells }, at) => {
    const [first, ...rest] = cells.map(textOf);
    if (block.kind === 'steps') return `${at + 1}. ${first}`;
    if (block.kind === 'bullets') return `- ${first}`;
    if (block.kind === 'warnings') return `NOTE: ${first}`;
    if (block.kind === 'facts') return `${first}: ${rest[0]}`;
    if (block.kind !== 'table') return first;
    const named = rest.flatMap((cell, column) =>
      !cell ? [] : /^[\d,]+$/.test(cell) ? `${block.head[column + 1]} ${cell}` : cell,
    );
    return `- ${first}: ${named.join(' | ')}`;
  });
}

/** The first line is the short description, and the rest the description. */
export function toServiceNow(document: Document): string {
  const sections = document.sections.map(({ heading, level, blocks }) => {
    const title = !heading ? [] : level === 2 ? [`== ${heading} ==`] : [`${heading}:`];
    return [...title, ...blocks.flatMap(linesOf)].join('\n');
  });
  const body = escapeServiceNow([bylineOf(document), ...sections].join('\n\n'));
  return `${clip(escapeServiceNow(document.title), SHORT_DESCRIPTION)}\n\n${body}\n`;
}
