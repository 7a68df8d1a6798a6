import type { PhrasingContent, RootContent, TableRow } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { bylineOf, strong, textOf, type Block, type Document, type Line } from '../document/tree.ts';

/**
 * GitHub and GitLab find mentions, references, links, emoji, mathematics and commands after they have read the
 * Markdown, so a backslash does not stop them. Only code is left alone, so such words are set as code.
 */
const ACTIVE_WORD =
  /[@<$]|[#!~%^&][\w"]|:\/\/|www\.|mailto:|xmpp:|(?<!\d):[\w+-]+:|:[a-z+-][\w+-]*:|^\/|\]\(|\[\[|\bGH-\d/i;

function words(text: string): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (const word of text.split(/([.,;]? +|[.,;]$)/)) {
    const last = nodes.at(-1);
    if (word !== 'ATT&CK' && ACTIVE_WORD.test(word)) nodes.push({ type: 'inlineCode', value: word });
    else if (last?.type === 'text') last.value += word;
    else if (word) nodes.push({ type: 'text', value: word });
  }
  return nodes;
}

function phrasing(line: Line): PhrasingContent[] {
  const nodes = line.flatMap((span): PhrasingContent[] => {
    if (typeof span === 'string') return words(span);
    if (!span.text) return [];
    return [
      span.style === 'code'
        ? { type: 'inlineCode', value: span.text }
        : { type: span.style, children: words(span.text) },
    ];
  });
  // Two pieces of code that touch would run their backticks together.
  return nodes.flatMap((node, at): PhrasingContent[] =>
    node.type === 'inlineCode' && nodes[at - 1]?.type === 'inlineCode' ? [{ type: 'text', value: ' ' }, node] : [node],
  );
}

const paragraph = (line: Line): RootContent & { type: 'paragraph' } => ({
  type: 'paragraph',
  children: phrasing(line),
});

const list = (entries: Line[], ordered: boolean): RootContent => ({
  type: 'list',
  ordered,
  spread: false,
  children: entries.map((line) => ({ type: 'listItem', spread: false, children: [paragraph(line)] })),
});

function nodesOf(block: Block): RootContent[] {
  const firsts = block.items.map(({ cells }) => cells[0]);
  const row = (cells: Line[]): TableRow => ({
    type: 'tableRow',
    children: cells.map((cell) => ({ type: 'tableCell', children: phrasing(cell) })),
  });
  switch (block.kind) {
    case 'paragraphs':
      return firsts.map(paragraph);
    case 'warnings':
      return firsts.map((line) => ({ type: 'blockquote', children: [paragraph(line)] }));
    case 'bullets':
    case 'steps':
      return [list(firsts, block.kind === 'steps')];
    case 'facts':
      return [
        list(
          block.items.map(({ cells: [name, value] }) => [strong(textOf(name)), ': ', ...value]),
          false,
        ),
      ];
    case 'code':
      return firsts.map((line) => ({ type: 'code', value: textOf(line) }));
    case 'table':
      return [
        {
          type: 'table',
          children: [row(block.head.map((text) => [text])), ...block.items.map(({ cells }) => row(cells))],
        },
      ];
    case 'picture':
      return [];
  }
}

const write = (children: RootContent[]): string =>
  toMarkdown({ type: 'root', children }, { bullet: '-', extensions: [gfmToMarkdown({ tablePipeAlign: false })] });

export const escapeMarkdown = (text: string): string =>
  write([paragraph([text])])
    .trimEnd()
    .replaceAll('|', '\\|');

export function toMarkdownText(document: Document): string {
  return write([
    { type: 'heading', depth: 1, children: words(document.title) },
    paragraph([bylineOf(document)]),
    ...document.sections.flatMap(({ heading, level, blocks }): RootContent[] => [
      ...(heading ? [{ type: 'heading', depth: level, children: words(heading) } as const] : []),
      ...blocks.flatMap(nodesOf),
    ]),
  ]);
}
