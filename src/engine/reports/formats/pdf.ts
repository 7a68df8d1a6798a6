import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import pdfmake from 'pdfmake';
import type { Column, Content, CustomTableLayout, TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { SEVERITY_COLOURS } from '../../../shared/colours.ts';
import { InputError } from '../../../shared/errors.ts';
import { textOf, tlpLabel, type Block, type Document, type Line, type Section } from '../document/tree.ts';
import { mapText, serialise } from '../element.ts';
import { PALETTE, TLP_COLOURS } from '../palette.ts';

const MARGIN = 48;
const WIDTH = 595.28 - 2 * MARGIN;
const CELL_GAP = 8;
const FONT_FOLDER = join(dirname(createRequire(import.meta.url).resolve('pdfmake/package.json')), 'fonts', 'Roboto');

/** Roboto has Latin, Greek and Cyrillic. Any other character is spelled as its code point, not lost as an empty box. */
const NOT_IN_ROBOTO =
  /[^\n -~\u00a0-\u017f\u0218-\u021b\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u0486\u0488-\u0513\u1ea0-\u1ef9–—‘’‚“”„•…€™−≤≥≈]/gu;
const NOT_IN_COURIER = /[^\n -~]/gu;
const spelled = (text: string, missing = NOT_IN_ROBOTO): string =>
  text.replace(missing, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);

/** The layout measures a word again at each place where it might break it, so very long ones are broken here. */
const printable = (text: string, missing?: RegExp): string => spelled(text, missing).replace(/\S{400}(?=\S)/g, '$&\n');

const inline = (line: Line): Content[] =>
  line.map((span) => {
    if (typeof span === 'string') return { text: printable(span) };
    return { text: printable(span.text), bold: span.style === 'strong', italics: span.style === 'emphasis' };
  });

const noLines = { hLineWidth: () => 0, vLineWidth: () => 0 };
const padding = (left: number, right: number, vertical: number): CustomTableLayout => ({
  paddingLeft: () => left,
  paddingRight: () => right,
  paddingTop: () => vertical,
  paddingBottom: () => vertical - 1.5,
});

const box = (content: object, fillColor: string): Content => ({
  table: { widths: [WIDTH - 20], body: [[{ ...content, fillColor } as Content]] },
  layout: { ...noLines, ...padding(10, 10, 7) },
  marginBottom: 7,
});

function contentOf(block: Block): Content[] {
  const firsts = block.items.map(({ cells }) => cells[0]);
  switch (block.kind) {
    case 'paragraphs':
      return firsts.map((line) => ({ text: inline(line), marginBottom: 6 }));
    case 'warnings':
      return firsts.map((line) => box({ text: inline(line) }, PALETTE.warningWash));
    case 'bullets':
    case 'steps': {
      const entries = firsts.map((line) => ({ text: inline(line), marginBottom: 3 }));
      return [
        {
          ...(block.kind === 'steps' ? { ol: entries } : { ul: entries }),
          markerColor: PALETTE.muted,
          marginBottom: 3,
        },
      ];
    }
    case 'facts': {
      const width = firsts.some((line) => textOf(line).length > 14) ? 112 : 74;
      const body = block.items.map(({ cells: [name, value] }) => [
        { text: inline(name), color: PALETTE.muted },
        { text: inline(value) },
      ]);
      return [
        {
          table: { widths: [width, WIDTH - width - 2 * CELL_GAP], body },
          layout: { ...noLines, ...padding(0, CELL_GAP, 2) },
          marginBottom: 5,
        },
      ];
    }
    case 'code':
      return firsts.map((line) =>
        box(
          {
            text: printable(textOf(line), NOT_IN_COURIER),
            font: 'Courier',
            fontSize: 7.8,
            preserveLeadingSpaces: true,
            lineHeight: 1.6,
          },
          PALETTE.wash,
        ),
      );
    case 'table': {
      const head = block.head.map((text) => ({ text, color: PALETTE.muted, fontSize: 8 }));
      const body = [head, ...block.items.map(({ cells }) => cells.map((cell) => ({ text: inline(cell) })))];
      const layout = {
        ...noLines,
        ...padding(0, CELL_GAP, 4.5),
        hLineColor: PALETTE.rule,
        hLineWidth: (at: number) => (at && at < body.length ? 0.5 : 0),
      };
      return [
        {
          table: {
            headerRows: 1,
            keepWithHeaderRows: 1,
            dontBreakRows: true,
            widths: block.widths.map((share) => share * WIDTH - CELL_GAP),
            body,
          },
          layout,
          fontSize: 8.5,
          marginBottom: 6,
        },
      ];
    }
    case 'picture': {
      const svg = serialise(mapText(block.svg, (text) => spelled(text)));
      return [
        {
          stack: [
            { svg, width: WIDTH },
            { text: inline(firsts[0]), color: PALETTE.muted, fontSize: 8, marginTop: 5 },
          ],
          unbreakable: true,
          margin: [0, 4, 0, 10],
        },
      ];
    }
  }
}

/** Short enough to move to the next page together with its heading. */
const KEPT_WITH_HEADING = 1500;
/** What must be free under the heading of something longer, for a table's head and a tall first row. */
const ROOM_UNDER_HEADING = 130;

const roomFor = (height: number): Content => ({
  canvas: [{ type: 'rect', x: 0, y: 0, w: 0, h: height, color: '#ffffff' }],
});

function sectionContent({ heading, level, blocks }: Section): Content[] {
  if (!heading) return blocks.flatMap(contentOf);
  const rule: Content = {
    canvas: [{ type: 'line', x1: 0, y1: 0, x2: WIDTH, y2: 0, lineWidth: 0.5, lineColor: PALETTE.rule }],
    margin: [0, 8, 0, 9],
  };
  const title: Content[] =
    level === 2
      ? [rule, { text: spelled(heading), fontSize: 12, bold: true, marginBottom: 5, outline: true } as Content]
      : [
          {
            text: heading.toUpperCase(),
            fontSize: 7.5,
            bold: true,
            color: PALETTE.muted,
            characterSpacing: 0.5,
            margin: [0, 6, 0, 3],
          },
        ];
  const opening = blocks[0]?.items ?? [];
  const isShort =
    opening.length <= 10 && opening.flatMap(({ cells }) => cells.map(textOf)).join('').length < KEPT_WITH_HEADING;
  const [first = [], ...rest] = blocks.map(contentOf);
  if (isShort) return [{ stack: [...title, ...first], unbreakable: true }, ...rest.flat()];
  return [
    { stack: [...title, roomFor(ROOM_UNDER_HEADING)], unbreakable: true, marginBottom: -ROOM_UNDER_HEADING },
    ...first,
    ...rest.flat(),
  ];
}

const badge = (text: string, color: string, fillColor: string): Column => ({
  width: 'auto',
  table: {
    body: [[{ text, color, fillColor, bold: true, fontSize: 7.5, characterSpacing: 0.5, lineHeight: 1, noWrap: true }]],
  },
  layout: { ...noLines, ...padding(6, 6, 3.5), paddingBottom: () => 3 },
});

function definitionOf({ title, severity, tlp, byline, sections }: Document, logo: string | null): TDocumentDefinitions {
  const masthead: Column[] = [
    { text: spelled(byline), color: PALETTE.muted, fontSize: 8, marginTop: 3 },
    ...(tlp ? [badge(tlpLabel(tlp), TLP_COLOURS[tlp], '#000000')] : []),
    ...(severity ? [badge(severity.toUpperCase(), '#ffffff', SEVERITY_COLOURS.light[severity])] : []),
  ];
  return {
    info: { title, creator: 'GCT Workbench', producer: 'GCT Workbench' },
    language: 'en',
    pageSize: 'A4',
    pageMargins: [MARGIN, MARGIN, MARGIN, 56],
    defaultStyle: {
      font: 'Roboto',
      fontSize: 9.5,
      lineHeight: 1.2,
      color: PALETTE.ink,
    },
    footer: (page, pages) => ({
      columns: [tlp ? tlpLabel(tlp) : '', { text: `Page ${page} of ${pages}`, alignment: 'right' }],
      color: PALETTE.muted,
      fontSize: 7.5,
      margin: [MARGIN, 20, MARGIN, 0],
    }),
    content: [
      ...(logo ? [{ image: logo, fit: [140, 28], marginBottom: 8 } satisfies Content] : []),
      { columns: masthead, columnGap: 5 },
      { text: spelled(title), fontSize: 18, bold: true, lineHeight: 1.08, margin: [0, 12, 0, 11] },
      ...sections.flatMap(sectionContent),
    ],
  };
}

export async function toPdf(document: Document, logo: string | null): Promise<Uint8Array> {
  const face = (name: string): string => join(FONT_FOLDER, `Roboto-${name}.ttf`);
  pdfmake.setFonts({
    Roboto: {
      normal: face('Regular'),
      bold: face('Medium'),
      italics: face('Italic'),
      bolditalics: face('MediumItalic'),
    },
    Courier: { normal: 'Courier', bold: 'Courier', italics: 'Courier', bolditalics: 'Courier' },
  });
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((path) => path === 'Courier' || path.startsWith(FONT_FOLDER));
  try {
    return await pdfmake.createPdf(definitionOf(document, logo)).getBuffer();
  } catch (error) {
    if (logo && /image/i.test(String(error)))
      throw new InputError('The logo is damaged. Save it again as a PNG or JPEG picture.');
    throw error;
  }
}
