import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { rows } from '../document/tree.ts';
import { isInstalled } from '../testing/subjects.ts';
import { toPdf } from './pdf.ts';

async function textOfPdf(sections) {
  const pdf = await toPdf({ title: 'Tables', severity: null, tlp: null, byline: '', sections }, null);
  return execFileSync('pdftotext', ['-layout', '-', '-'], { input: pdf, encoding: 'utf8' });
}

test.skipIf(!isInstalled('pdftotext'))('no page ends with a heading, or in the middle of a row', async () => {
  // Tables of many lengths put the next heading at many heights.
  const sections = Array.from({ length: 14 }, (_, extra) => {
    const cells = Array.from({ length: 11 + extra }, () => ['first\nsecond\nthird\nlast']);
    const table = { kind: 'table', head: ['Host'], widths: [1], items: rows(cells, 0) };
    return { heading: 'Who', level: 3, topic: 'who', blocks: [table] };
  });
  const text = await textOfPdf(sections);
  const lastWords = [...text.matchAll(/(\S+)\s+Page \d+ of/g)].map(([, word]) => word);
  expect(new Set(lastWords)).toEqual(new Set(['last']));
});

test.skipIf(!isInstalled('pdftotext'))('a row that is taller than a page loses nothing', async () => {
  const table = { kind: 'table', head: ['Host'], widths: [1], items: rows([['word\n'.repeat(150)], ['last']], 0) };
  const sections = [{ heading: 'Who', level: 3, topic: 'who', blocks: [table] }];
  expect((await textOfPdf(sections)).match(/word|last/g)).toHaveLength(151);
});
