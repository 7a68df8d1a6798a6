import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { createScratch, pcap, pcapng } from '../capture/testing/containers.ts';
import { INNER, segments, SPECIMENS } from '../decode/testing/frames.ts';
import { readAll } from '../decode/testing/read-all.ts';
import { CaptureMissingError, checkCaptureFile, listPackets, readPacketDetail, writeSlices } from './packets.ts';

const { folder, save, remove } = createScratch();
afterAll(remove);
const hasTshark = spawnSync('tshark', ['--version']).status === 0;
const filesOf = async (...paths) => (await readAll(paths, { hash: true })).capture.files;

const records = segments(40_000);
const odd = records.filter((_, index) => index % 2);
const even = records.filter((_, index) => index % 2 === 0);

test.each([
  ['one file', [save('one.pcap', pcap(records))]],
  ['overlapping files', [save('odd.pcapng', pcapng(odd)), save('even.pcap.gz', gzipSync(pcap(even)))]],
])('pages of %s join up, and later ones do not read from the start', async (_, paths) => {
  const { rows, capture } = await readAll(paths);
  let met = 0;
  const matches = ({ sourcePort }) => sourcePort % 1000 === 0;
  const paged = [];
  for (let after = 0; after !== null;) {
    const page = await listPackets(capture.files, { matches, after, limit: 15 });
    paged.push(...page.rows);
    after = page.next;
  }
  expect(paged).toEqual(rows.filter(matches));

  const late = await listPackets(
    capture.files,
    { after: 39_998, limit: 2 },
    { onProgress: ({ done }) => (met ||= done) },
  );
  expect(late).toEqual({ rows: rows.slice(-2), next: null });
  expect(met).toBeGreaterThan(capture.files[0].size / 2);
  const window = { start: rows[35_000].time, end: rows[35_002].time };
  expect((await listPackets(capture.files, { window, limit: 9 })).rows).toEqual(rows.slice(35_000, 35_003));
});

test('a frame is laid out in layers whose fields point at their bytes', async () => {
  const [, , data] = SPECIMENS.find(([name]) => name === 'VXLAN');
  const files = await filesOf(save('vxlan.pcap', pcap([records[0], { data, seconds: 1_700_000_001 }])));
  const { layers, bytes } = await readPacketDetail(files, 2);
  expect(layers.map(({ label }) => label).join()).toBe('Frame,Ethernet,IPv4,UDP,VXLAN,Ethernet,IPv4,TCP,Payload');
  const { value, start, end } = layers[6].children.find(({ label }) => label === 'Source');
  expect([value, ...bytes.subarray(start, end)]).toEqual(['10.0.0.1', 10, 0, 0, 1]);
  await expect(readPacketDetail(files, 3)).rejects.toThrow('no frame 3');
});

const raw = pcap([{ data: INNER, seconds: 1_700_000_009, nanoseconds: 123_456_789, length: 90 }], {
  linkType: 101,
  variant: 'nanoseconds',
});
const mixed = await filesOf(save('ethernet.pcap', pcap(records.slice(0, 5))), save('raw.pcap', raw));
const cut = (wanted, context) =>
  writeSlices(mixed, wanted, (packet, add) => wanted.forEach(({ matches }, at) => matches(packet) && add(at)), context);
const slices = [
  { path: join(folder, 'all.pcapng'), matches: () => true, comment: 'Příloha' },
  { path: join(folder, 'two.pcapng'), matches: ({ number }) => number <= 2 },
  { path: join(folder, 'none.pcapng'), matches: () => false },
];

test('slices keep link types, lengths and nanoseconds', async () => {
  expect(await cut(slices)).toEqual([6, 2, 0]);
  const slice = await readAll(slices[0].path);
  expect(slice.rows).toEqual((await readAll(mixed.map(({ path }) => path))).rows);
  expect(slice.capture).toMatchObject({
    lastTime: '2023-11-14T22:13:29.123456789Z',
    linkTypes: ['Ethernet', 'Raw IP'],
  });
});

test.skipIf(!hasTshark)('tshark reads a slice', async () => {
  await cut(slices);
  const fields = ['frame.time_epoch', 'frame.len', 'tcp.srcport'].flatMap((name) => ['-e', name]);
  const lines = execFileSync('tshark', ['-r', slices[0].path, '-T', 'fields', ...fields], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(lines.trim().split('\n').at(-1)).toBe('1700000009.123456789\t90\t40000');
});

test('a slice never replaces the capture, and a cancelled one leaves all as it was', async () => {
  await expect(cut([{ ...slices[0], path: mixed[0].path }])).rejects.toThrow('the capture itself');
  const path = save('earlier.pcapng', 'earlier');
  const before = readdirSync(folder);
  await expect(cut([{ ...slices[0], path }], { signal: AbortSignal.abort() })).rejects.toThrow();
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([before, 'earlier']);
});

test('a moved file is recognised by its hash, and a changed one is refused', async () => {
  const [file] = await filesOf(save('here.pcap', pcap(records.slice(0, 3))));
  const moved = join(folder, 'there.pcap');
  renameSync(file.path, moved);
  await expect(listPackets([file], { limit: 1 })).rejects.toBeInstanceOf(CaptureMissingError);
  await checkCaptureFile(file, moved);
  await expect(checkCaptureFile(file, save('other.pcap', pcap(segments(3, 5))))).rejects.toThrow('SHA-256 differs');
  appendFileSync(moved, 'x');
  await expect(listPackets([{ ...file, path: moved }], { limit: 1 })).rejects.toThrow('has changed');
});
