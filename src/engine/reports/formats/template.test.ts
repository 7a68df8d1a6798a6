import { writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { InputError } from '../../../shared/errors.ts';
import { analysed, reportOn, scratchFile, written } from '../testing/subjects.ts';

let report;
beforeAll(async () => {
  report = { ...reportOn(await analysed({ attacks: ['syn-scan'] })), title: '<b>@all [code]' };
});

function fill(source, name = 'ticket.txt') {
  writeFileSync(scratchFile(name), source);
  return written(report, 'template', { templateFile: scratchFile(name) });
}

test('a template sees the findings, their parties and our formats', async () => {
  const source =
    '\ufeff{% for f in findings limit: 1 %}{{ f.reference }} {{ f.kind }} {{ f.start | time }} {{ f.parties[0].host.label }}{% endfor %}';
  expect(await fill(source)).toMatch(/^F1 port-scan 2026-03-02 09:\d\d:\d\d UTC \d+\.\d+\.\d+\.\d+$/);
});

test.each([
  ['a.html', '&lt;b&gt;@all [code]'],
  ['a.md.liquid', '`<b>@all` \\[code]'],
  ['a.txt', '<b>@all \\x5bcode]'],
])('values are escaped for %s', async (name, expected) => {
  expect(await fill('{{ title }}', name)).toBe(expected);
});

test.each([
  ['reads a file', '{% include "package.json" %}'],
  ['reads a file by its path', `{% render "${import.meta.filename}" %}`],
  ['reaches for code', '{{ title.constructor.constructor }}'],
  ['avoids the escape', '{% echo title %}'],
  ['fills the memory', '{% for i in (1..1000000000) %}x{% endfor %}'],
  ['is empty', ''],
  ['is Latin-1', Buffer.from('Café', 'latin1')],
  ['misspells a name', '{{ titel }}'],
  ['is not UTF-8', Buffer.from('{{ title }}', 'utf16le')],
])('a template that %s is refused', async (_, source) => {
  await expect(fill(source)).rejects.toThrow(InputError);
});
