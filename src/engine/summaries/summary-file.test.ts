import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { InputError } from '../../shared/errors.ts';
import { SUMMARY_MAGIC } from '../capture/foreign-formats.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { inspectSummaries } from '../jobs/read-summaries.ts';
import { summarize } from '../jobs/summarize.ts';
import { addRow } from '../traffic/table.ts';
import { decodeSummary, encodeSummary } from './summary-file.ts';

const file = scratchFiles();
const fixture = join(import.meta.dirname, 'fixtures/format-1.gctsum');
const sound = readFileSync(fixture);

function saved(bytes) {
  writeFileSync(file('given.gctsum'), bytes);
  return file('given.gctsum');
}

function withHeaderNumber(index, value) {
  const bytes = Buffer.from(sound);
  bytes.writeUInt32LE(value, SUMMARY_MAGIC.length + 4 * index);
  return bytes;
}

test('a summary of format 1 opens', async () => {
  const { analysis } = await analyzeCapture([fixture]);
  for (const kind of ['ping-sweep', 'dns-tunnel'])
    expect(analysis.findings).toContainEqual(expect.objectContaining({ kind, sites: ['building'] }));
  expect(analysis.controlLinks.map(({ protocol }) => protocol)).toContain('Modbus');
  const [{ site, capture, local }] = inspectSummaries([fixture]);
  expect([site, capture.files[0].path, local.findings.length > 1]).toEqual(['building', 'building.pcap', true]);
  expect(local.hosts.find(({ flagged }) => flagged).explanation.features.length).toBeGreaterThan(0);
});

test.each([
  ['cut off', sound.subarray(0, 5000), /cut off after 5,000 of [\d,]+ bytes/],
  ['cut off in its header', sound.subarray(0, 7), /cut off inside its header/],
  ['newer', withHeaderNumber(0, 2), /format 2, from a newer release/],
  ['changed', sound.map((byte, at) => (at === 4000 ? byte ^ 1 : byte)), /damaged: it cannot be unpacked/],
  ['followed by more', Buffer.concat([sound, sound]), /other bytes follow/],
  ['a bomb', withHeaderNumber(3, 9e8), /impossible size/],
  ['larger than it says', withHeaderNumber(3, 1000), /cannot be unpacked/],
  ['compressed again', gzipSync(sound), /a summary.* plain file/],
  ['a case archive', Buffer.from('GCTCOLS1 and so on'), /not a capture or summary/],
])('a summary that is %s is refused by name and cause', async (_, bytes, cause) => {
  const error = await analyzeCapture([saved(bytes)]).catch((failure) => failure);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
  expect(error.message).toContain('given.gctsum');
});

test('summaries past the limit on memory are refused', () => {
  const { weight } = decodeSummary(fixture, sound);
  expect(() => decodeSummary(fixture, sound, weight - 1)).toThrow(/Open fewer at a time/);
});

test('traffic that packs better than the limit on expansion still opens', () => {
  const summary = decodeSummary(fixture, sound);
  const { slices } = summary.traffic;
  while (slices.count < 1_000_000) {
    const row = addRow(slices);
    for (const name of ['flow', 'second', 'span']) slices[name][row] = slices[name][0];
  }
  const bytes = encodeSummary(summary);
  expect(bytes.subarray(-1000)).toEqual(Buffer.alloc(1000));
  expect(decodeSummary(fixture, bytes).traffic.slices.count).toBe(1_000_000);
});

test('any numbers in a well-formed summary are analysed or refused, never a fault', async () => {
  const tables = ['flows', 'slices', 'paths', 'operations', 'domains', 'statements', 'names'];
  const value = fc.constantFrom(0, 1, 2, 7, 60, 255, 256, 257, 65_535, 2 ** 31, 2 ** 32 - 1, -1, 2e11, NaN);
  const change = fc.record({ table: fc.constantFrom(...tables), column: fc.nat(), row: fc.nat(), value });
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
    const summary = { ...decodeSummary(fixture, sound), site: 'other' };
    for (const { table, column, row, value } of changes) {
      const columns = Object.values(summary.traffic[table]).filter(ArrayBuffer.isView);
      const values = columns[column % columns.length];
      values[row % values.length] = value;
    }
    const outcome = await analyzeCapture([fixture, saved(encodeSummary(summary))]).catch((error) => error);
    if (outcome instanceof Error && !(outcome instanceof InputError)) throw outcome;
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('only an earlier summary is replaced unasked, and sites are not mixed in one', async () => {
  writeFileSync(file('notes.txt'), 'Notes');
  await expect(summarize([fixture], file('notes.txt'))).rejects.toThrow(/exists/);
  await summarize([fixture], file('other.gctsum'));
  expect((await summarize([fixture], file('other.gctsum'), { site: 'other' })).site).toBe('other');
  await expect(summarize([fixture, file('other.gctsum')], file('both.gctsum'))).rejects.toThrow(/of one site/);
  await expect(summarize([fixture], file('both.gctsum'), { site: 'a@b' })).rejects.toThrow(/name of the site/);
});
