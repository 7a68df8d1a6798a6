import { hash } from 'node:crypto';
import type { PageElement } from '../../../shared/report.ts';
import { textOf, tlpLabel, type Block, type Document, type Line } from '../document/tree.ts';
import { element, serialise } from '../element.ts';
import { REPORT_CSS } from './html-style.ts';

const TAGS = { strong: 'strong', emphasis: 'em', code: 'code' };

const holding = (tag: string, line: Line, attributes = {}): PageElement =>
  element(
    tag,
    attributes,
    line.map((span) => (typeof span === 'string' ? span : element(TAGS[span.style], {}, span.text))),
  );

function elementsOf(block: Block): PageElement[] {
  const firsts = block.items.map(({ cells }) => cells[0]);
  switch (block.kind) {
    case 'paragraphs':
      return firsts.map((line) => holding('p', line));
    case 'warnings':
      return firsts.map((line) => holding('p', line, { class: 'warning' }));
    case 'bullets':
    case 'steps':
      return [
        element(
          block.kind === 'steps' ? 'ol' : 'ul',
          {},
          firsts.map((line) => holding('li', line)),
        ),
      ];
    case 'facts':
      return [
        element(
          'dl',
          {},
          block.items.flatMap(({ cells: [name, value] }) => [holding('dt', name), holding('dd', value)]),
        ),
      ];
    case 'code':
      return firsts.map((line) => element('pre', {}, textOf(line)));
    case 'table': {
      const columns = element(
        'colgroup',
        {},
        block.widths.map((share) => element('col', { width: `${Math.round(share * 100)}%` })),
      );
      const head = element(
        'tr',
        {},
        block.head.map((text) => element('th', { scope: 'col' }, text)),
      );
      const body = block.items.map(({ cells }) =>
        element(
          'tr',
          {},
          cells.map((cell) => holding('td', cell)),
        ),
      );
      return [element('table', {}, columns, element('thead', {}, head), element('tbody', {}, body))];
    }
    case 'picture':
      return [element('figure', {}, block.svg, holding('figcaption', firsts[0]))];
  }
}

/** `logo` is a data URL. */
export function toPage({ title, severity, tlp, byline, sections }: Document, logo: string | null): PageElement {
  const masthead = element(
    'div',
    { class: 'masthead' },
    logo && element('img', { src: logo, alt: 'Logo' }),
    element('span', { class: 'byline' }, byline),
    tlp && element('span', { class: 'badge', 'data-tlp': tlp }, tlpLabel(tlp)),
    severity && element('span', { class: 'badge', 'data-severity': severity }, severity.toUpperCase()),
  );
  const body = sections.flatMap(({ heading, level, blocks }) => [
    heading && element(`h${level}`, {}, heading),
    ...blocks.flatMap(elementsOf),
  ]);
  return element('article', { class: 'report' }, masthead, element('h1', {}, title), body);
}

export function toHtml(document: Document, logo: string | null): string {
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${hash('sha256', REPORT_CSS, 'base64')}'`;
  const head = [
    element('meta', { charset: 'utf-8' }),
    element('meta', { 'http-equiv': 'Content-Security-Policy', content: policy }),
    element('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    element('title', {}, document.title),
  ];
  const body = serialise(element('body', {}, element('main', {}, toPage(document, logo))));
  return `<!doctype html>\n<html lang="en"><head>${head.map(serialise).join('')}<style>${REPORT_CSS}</style></head>\n${body}</html>\n`;
}
