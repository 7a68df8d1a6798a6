import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { beforeAll, expect, test } from 'vitest';
import { HOSTILE_NAMES } from '../../../bench/generator/hostile-names.ts';
import { HOSTILE } from '../../../bench/generator/stories.ts';
import { escapeJira } from './formats/jira.ts';
import { escapeMarkdown } from './formats/markdown.ts';
import {
  analysed,
  analysisOf,
  changed,
  inCase,
  isInstalled,
  NOW,
  pdfText,
  reportOn,
  TEXT_FORMATS,
  written,
} from './testing/subjects.ts';

const MORE = [
  '[code]<b>x</b>[/code] @[1:admin]',
  '/close',
  '{noformat}h1. x',
  'x;=2+2',
  'https://evil.example/ www.evil.example :smile: $x$',
  '```',
  '&#x202e;&#27;',
];
const TEXTS = [...HOSTILE_NAMES, ...MORE];

const descend = (node) => [node, ...(node.children ?? node.content ?? []).flatMap(descend)];

let fromPackets, everywhere;
beforeAll(async () => {
  const subject = await analysed(HOSTILE);
  fromPackets = reportOn(subject);
  const [finding] = analysisOf(subject).findings;
  const findings = TEXTS.map((text, at) => ({
    ...finding,
    id: `${at}`,
    severity: 'high',
    title: text,
    summary: text,
    evidence: [text],
    impact: [],
    filter: text,
    domain: text,
  }));
  const notes = [{ subject: { kind: 'case', id: '' }, text: TEXTS.join('\n\n'), author: TEXTS[0], time: NOW }];
  everywhere = reportOn(inCase(changed(subject, { findings }), { notes }));
});

const outputs = (format) => Promise.all([fromPackets, everywhere].map((report) => written(report, format)));

test('hostile names from packets do reach the report', async () => {
  expect(await written(fromPackets, 'html')).toContain('&lt;img src=x onerror=alert(1)&gt;');
});

test.each(TEXT_FORMATS)('%s holds no control or direction character', async (format) => {
  for (const text of await outputs(format)) expect(text.replaceAll(/\r?\n/g, '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
});

test('HTML holds only its own elements and attributes', async () => {
  for (const html of await outputs('html')) {
    const tags = html.slice(html.indexOf('<body>')).match(/<[^>]*>/g);
    for (const tag of tags) expect(tag).not.toMatch(/^<\/?(script|img|a|b|!here)\b| on\w+=/);
  }
});

test('Markdown holds no link, image or HTML, and mentions and commands only as code', async () => {
  for (const text of await outputs('markdown')) {
    const nodes = descend(fromMarkdown(text));
    expect(nodes.filter(({ type }) => ['link', 'image', 'html', 'definition'].includes(type))).toEqual([]);
    expect(nodes.filter(({ type, depth }) => type === 'heading' && depth === 1)).toHaveLength(1);
    for (const { type, value } of nodes)
      if (type === 'text') expect(value).not.toMatch(/@\w|#\d|^\/close|https?:|www\.|:smile:|\$/m);
  }
});

test('Jira holds no macro, mention, link or image', async () => {
  for (const text of await outputs('jira')) {
    const prose = text
      .replace(/^\{noformat\}\n.*?\n\{noformat\}$/gms, '')
      .replace(/\\./g, '')
      .replace(/\{\{|\}\}/g, '');
    expect(prose).not.toMatch(/[[\]{}!<@~]|:\/\//);
    expect(text.match(/(?<!\\)\{noformat/g)?.length).toBe(text.match(/^\{noformat\}$/gm)?.length);
  }
});

test('ADF holds no link or mention', async () => {
  for (const text of await outputs('adf')) {
    for (const { type, marks = [] } of descend(JSON.parse(text)))
      expect([type, ...marks.map((mark) => mark.type)].join()).not.toMatch(/link|mention|card/i);
  }
});

test('ServiceNow text cannot turn HTML on', async () => {
  const [analysis] = everywhere.analyses;
  const findings = analysis.findings.filter(({ title }) => title.includes('[code]'));
  const text = await written({ ...everywhere, analyses: [{ ...analysis, findings }] }, 'servicenow');
  expect(text).toContain('code]<b>x</b>');
  expect(text).not.toMatch(/\[\/?code\]|@\[/i);
});

test('no CSV cell is a formula, whether split at commas or semicolons', async () => {
  for (const text of await outputs('csv')) {
    for (const cell of parse(text)
      .flat()
      .flatMap((each) => each.split(';')))
      expect(cell).not.toMatch(/^\s*[=+@-]/);
  }
});

test.skipIf(!isInstalled('pdftotext'))('the PDF shows them as text', async () => {
  expect(await pdfText(everywhere, { sections: ['summary', 'pictures', 'notes'] })).toMatch(
    /<img src=x onerror=alert\(1\)>.*safe\\u\{202e\}gpj-exe/s,
  );
});

test('any printable text reads the same after escaping', async () => {
  const printable = fc
    .string({ unit: fc.constantFrom(...'ab1 *_`[]()<>!#@\\&;:~-+={}^?./'), maxLength: 30 })
    .map((text) => text.trim());
  await fc.assert(
    fc.property(printable, (text) => {
      const nodes = descend(fromMarkdown(escapeMarkdown(text)));
      expect(nodes.every(({ type }) => ['root', 'paragraph', 'text', 'inlineCode'].includes(type))).toBe(true);
      expect(nodes.map(({ value = '' }) => value).join('')).toBe(text);
      expect(escapeJira(text).replace(/\\(.)|&#(\d+);/g, (_, plain, code) => plain ?? String.fromCharCode(code))).toBe(
        text,
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});
