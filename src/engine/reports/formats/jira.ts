import { bylineOf, textOf, type Block, type Document, type Line } from '../document/tree.ts';

/** No backslash protects these: the backslash itself, HTML, and what starts a link, an emoticon or a block. */
const AS_REFERENCE =
  /[\\<>@]|&(?=#?\w+;)|:(?=\/\/|-?(?:[()]|[DP](?![\w:])))|(?<=mailto|file):|;(?=-?\))|\((?=(?:[ynix/!+?*-]|\*[a-z]|on|off|flag|flagoff)\))|\.(?<=^\s*(?:h[1-6]|bq)\.)/gi;
/** A hyphen or underscore inside a word has no effect, and names are full of them. */
const WITH_BACKSLASH = /[*{}[\]|!^~+]|\?(?=\?)|(?<=\?)\?|(?<![a-z\d])[_-]|[_-](?![a-z\d])|#(?<=^\s*#)/gi;
const SPECIAL = new RegExp(`(${AS_REFERENCE.source})|${WITH_BACKSLASH.source}`, 'gi');

export const escapeJira = (text: string): string =>
  text.replace(SPECIAL, (character, asReference: string | undefined) =>
    asReference ? `&#${character.charCodeAt(0)};` : `\\${character}`,
  );

const MARKS = { strong: ['*', '*'], emphasis: ['_', '_'], code: ['{{', '}}'] };

function inline(line: Line): string {
  // Escaped as one text, so that a note cannot spell a link in two halves.
  const spans = line.reduce<Line>((merged, span) => {
    if (typeof span === 'string' && typeof merged.at(-1) === 'string') merged.push((merged.pop() as string) + span);
    else merged.push(span);
    return merged;
  }, []);
  return spans
    .map((span) => (typeof span === 'string' ? escapeJira(span) : MARKS[span.style].join(escapeJira(span.text.trim()))))
    .join('');
}

function markup(block: Block): string {
  const each = (write: (cells: Line[]) => string, separator = '\n'): string =>
    block.items.map(({ cells }) => write(cells)).join(separator);
  switch (block.kind) {
    case 'paragraphs':
      return each(([line]) => inline(line), '\n\n');
    case 'warnings':
      return each(([line]) => `bq. ${inline(line)}`, '\n\n');
    case 'bullets':
    case 'steps':
      return each(([line]) => `${block.kind === 'steps' ? '#' : '*'} ${inline(line)}`);
    case 'facts':
      return each(([name, value]) => `* *${inline(name)}*: ${inline(value)}`);
    case 'code':
      // Nothing can be escaped inside the block, so its own end is spelled as a filter would spell the brace.
      return each(([line]) => `{noformat}\n${textOf(line).replace(/\{(?=noformat)/gi, '\\x7b')}\n{noformat}`);
    case 'table':
      return `||${block.head.join('||')}||\n${each((cells) => `|${cells.map((cell) => inline(cell) || ' ').join('|')}|`)}`;
    case 'picture':
      return '';
  }
}

export function toJira(document: Document): string {
  const sections = document.sections.flatMap(({ heading, level, blocks }) => [
    ...(heading ? [`h${level}. ${escapeJira(heading)}`] : []),
    ...blocks.map(markup),
  ]);
  return `${[`h1. ${escapeJira(document.title)}`, escapeJira(bylineOf(document)), ...sections].join('\n\n')}\n`;
}
