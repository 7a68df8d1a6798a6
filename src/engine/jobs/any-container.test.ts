import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { createScratch, pcap, pcapng } from '../capture/testing/containers.ts';
import { recordsOf } from '../decode/testing/read-all.ts';
import { analyzeCapture } from './analyze.ts';
import { inspectCapture } from './inspect.ts';

const { folder, save, remove } = createScratch();
afterAll(remove);

const original = join(folder, 'original.pcap');
writeScenario(original, SAMPLE);
const records = await recordsOf(original);
const doubled = save('doubled.pcap', pcap(records.flatMap((record) => [record, record])));

async function findingsOf(path) {
  const { findings } = (await analyzeCapture([path])).analysis;
  return findings.map(({ type, severity, sources, targets }) => ({ type, severity, sources, targets }));
}

function splitInFive() {
  const size = Math.ceil(records.length / 5);
  mkdirSync(join(folder, 'parts'));
  for (let part = 0; part < 5; part++)
    save(`parts/${5 - part}.pcap`, pcap(records.slice(part * size, (part + 1) * size)));
  return join(folder, 'parts');
}

const expected = await findingsOf(original);

test.each([
  ['as nanosecond pcap', () => save('nano.pcap', pcap(records, { variant: 'nanoseconds' }))],
  ['as pcapng', () => save('next.pcapng', pcapng(records))],
  ['as gzip', () => save('packed.gz', gzipSync(readFileSync(original)))],
  ['as zstd', () => save('packed.zst', zstdCompressSync(readFileSync(original)))],
  ['split into five files', splitInFive],
  ['with every frame doubled', () => doubled],
])('a capture gives the same findings %s', async (_, write) => {
  expect(expected.length).toBeGreaterThanOrEqual(5);
  expect(await findingsOf(write())).toEqual(expected);
});

test('inspection counts duplicates with their senders, and accounts for every frame', async () => {
  const [once, twice] = [await inspectCapture([original]), await inspectCapture([doubled])];
  expect(Object.values(twice.senders)).toEqual(Object.values(once.senders).map((count) => count * 2));
  expect(twice.health.frames).toEqual({
    ...once.health.frames,
    duplicated: once.health.frames.duplicated + records.length,
  });
  expect(Object.values(twice.health.frames).reduce((sum, count) => sum + count)).toBe(twice.capture.packets);
});
