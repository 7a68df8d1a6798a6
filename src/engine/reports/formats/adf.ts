// Atlassian Document Format. Text nodes are never read as markup, so nothing needs escaping.
import { bylineOf, strong, textOf, type Block, type Document, type Line } from '../document/tree.ts';

interface AdfNode {
  type: string;
  attrs?: object;
  content?: AdfNode[];
  text?: string;
  marks?: { type: string }[];
}

const MARKS = { strong: 'strong', emphasis: 'em', code: 'code' };

const node = (type: string, content: AdfNode[], attrs?: object): AdfNode => ({ type, attrs, content });

/** The schema forbids empty text nodes. */
const inline = (line: Line): AdfNode[] =>
  line
    .map((span) =>
      typeof span === 'string'
        ? { type: 'text', text: span }
        : { type: 'text', text: span.text, marks: [{ type: MARKS[span.style] }] },
    )
    .filter(({ text }) => text);

const paragraph = (line: Line): AdfNode => node('paragraph', inline(line));
const list = (type: string, entries: Line[]): AdfNode =>
  node(
    type,
    entries.map((line) => node('listItem', [paragraph(line)])),
  );

function nodesOf(block: Block): AdfNode[] {
  const firsts = block.items.map(({ cells }) => cells[0]);
  const row = (type: string, cells: Line[]): AdfNode =>
    node(
      'tableRow',
      cells.map((cell) => node(type, [paragraph(cell)])),
    );
  switch (block.kind) {
    case 'paragraphs':
      return firsts.map(paragraph);
    case 'warnings':
      return [node('panel', firsts.map(paragraph), { panelType: 'warning' })];
    case 'bullets':
    case 'steps':
      return [list(block.kind === 'steps' ? 'orderedList' : 'bulletList', firsts)];
    case 'facts':
      return [
        list(
          'bulletList',
          block.items.map(({ cells: [name, value] }) => [strong(`${textOf(name)}: `), ...value]),
        ),
      ];
    case 'code':
      return firsts.map((line) => node('codeBlock', inline([textOf(line)])));
    case 'table':
      return [
        node('table', [
          row(
            'tableHeader',
            block.head.map((text) => [text]),
          ),
          ...block.items.map(({ cells }) => row('tableCell', cells)),
        ]),
      ];
    case 'picture':
      return [];
  }
}

export function toAdf(document: Document): string {
  const heading = (text: string, level: number): AdfNode => node('heading', inline([text]), { level });
  const content = [
    heading(document.title, 1),
    paragraph([bylineOf(document)]),
    ...document.sections.flatMap((section) => [
      ...(section.heading ? [heading(section.heading, section.level)] : []),
      ...section.blocks.flatMap(nodesOf),
    ]),
  ];
  // Not indented: Jira counts the JSON against its limit.
  return `${JSON.stringify({ version: 1, type: 'doc', content })}\n`;
}
