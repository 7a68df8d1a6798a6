import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { constants, gzipSync, zstdCompressSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { Blocks, createScratch, pcap, pcapng } from '../capture/testing/containers.ts';
import { readPackets } from './read-packets.ts';
import { INNER, INNER_FRAME, join, segments } from './testing/frames.ts';
import { readAll } from './testing/read-all.ts';

const { folder, save, remove } = createScratch();
afterAll(remove);

const records = segments(300);
const plain = pcap(records);
const reference = await readAll(save('plain.pcap', plain));
const halves = [plain.subarray(0, 5000), plain.subarray(5000)];
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

describe('containers', () => {
  test.each([
    ['big-endian pcap', pcap(records, { bigEndian: true })],
    ['nanosecond pcap', pcap(records, { variant: 'nanoseconds' })],
    ['modified pcap', pcap(records, { variant: 'modified', bigEndian: true })],
    ['pcapng', pcapng(records)],
    ['gzip', gzipSync(plain)],
    ['gzip with padding after it', join(gzipSync(plain), Buffer.alloc(5000))],
    ['gzip in two members', Buffer.concat(halves.map((half) => gzipSync(half)))],
    ['zstd', zstdCompressSync(pcapng(records))],
    ['zstd with a checksum', zstdCompressSync(plain, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })],
    ['zstd in two frames', Buffer.concat(halves.map((half) => zstdCompressSync(half)))],
    [
      'zstd with skippable frames',
      join(...halves.flatMap((half) => ['502a4d18 04000000 00000000', zstdCompressSync(half)])),
    ],
  ])('%s gives the same packets, whatever its name', async (_, bytes) => {
    const { rows, capture, limits } = await readAll(save('záznam 捕获.txt', bytes), { hash: true });
    expect(rows).toEqual(reference.rows);
    expect(limits).toEqual([]);
    expect(capture).toMatchObject({
      packets: 300,
      lastTime: '2023-11-14T22:13:22.990000000Z',
      files: [{ sha256: sha256(bytes) }],
    });
  });

  test('pcapng keeps link type, resolution and offset apart for each interface and section', async () => {
    const [little, big] = [new Blocks(), new Blocks(true)];
    const file = join(
      ...[
        little.section(),
        little.interface(1, { snapLength: 54 }),
        little.interface(101, { resolution: 0x8a, offset: 1000 }),
      ],
      ...[
        little.packet(1, 1536n, INNER),
        little.any(0xbad, INNER),
        little.simplePacket(INNER_FRAME.subarray(0, 54), 58),
      ],
      ...[big.section(), big.interface(101, { resolution: 12 }), big.name([10, 0, 0, 1], 'camera')],
      big.packet(0, 1_002_000_000_007_000n, INNER, true),
    );
    const { rows, capture, names } = await readAll(save('sections.pcapng', file));
    expect(rows.map(({ source, length }) => `${source} ${length}`)).toEqual([
      '10.0.0.1 44',
      '10.0.0.1 58',
      '10.0.0.1 44',
    ]);
    expect(capture).toMatchObject({
      firstTime: '1970-01-01T00:16:41.500000000Z',
      lastTime: '1970-01-01T00:16:42.000000007Z',
    });
    expect(names).toEqual([{ address: '10.0.0.1', name: 'camera' }]);
  });

  test('a header that only tells the direction adds no bytes', async () => {
    const blocks = new Blocks();
    const packets = [0, 1, 1, 0, 2].map((id) => blocks.packet(id, 1n, Buffer.alloc(100)));
    const file = join(blocks.section(), ...[201, 1, 204].map((linkType) => blocks.interface(linkType)), ...packets);
    expect((await readAll(save('directions', file))).capture.bytes).toBe(500 - 2 * 4 - 1);
  });

  test('a capture without packets is no error', async () => {
    expect((await readAll(save('none.pcap', pcap([])))).capture).toMatchObject({ packets: 0, firstTime: null });
  });

  test('a large file is hashed on a thread, and a huge block of no interest is passed over', async () => {
    const bytes = join(
      pcapng(records.slice(0, 1)),
      new Blocks().any(10, Buffer.alloc(25 << 20)),
      pcapng(records.slice(1)),
    );
    const { rows, capture } = await readAll(save('large.pcapng', bytes), { hash: true });
    expect(rows).toEqual(reference.rows);
    expect(capture.files[0].sha256).toBe(sha256(bytes));
  });

  test('the wait for a hash can be put off, and still fails if the file changes meanwhile', async () => {
    const bytes = join(pcapng(records), new Blocks().any(10, Buffer.alloc(25 << 20)));
    const path = save('late.pcapng', bytes);
    let hashed;
    const { capture } = await readAll(path, { hash: true, whileHashing: (pending) => (hashed = pending) });
    await hashed;
    expect(capture.files[0].sha256).toBe(sha256(bytes));

    const whileHashing = (pending) => {
      hashed = pending;
      appendFileSync(path, 'x');
    };
    await readAll(path, { hash: true, whileHashing });
    await expect(hashed).rejects.toThrow(/changed while/);
  });
});

describe('several files', () => {
  test('rotated files are read by time, not by name, and other files in the folder are noted', async () => {
    mkdirSync(joinPath(folder, 'ring'));
    [3, 0, 4, 1, 2].forEach((part, name) => save(`ring/${name}.pcap`, pcap(records.slice(part * 60, part * 60 + 60))));
    save('ring/notes.txt', 'taken at the core switch');
    const { rows, limits, capture } = await readAll(joinPath(folder, 'ring'));
    expect(rows).toEqual(reference.rows);
    expect(capture.files.map(({ name }) => name[0]).join('')).toBe('13402');
    expect(limits).toEqual([expect.stringContaining('notes.txt')]);
  });

  test('overlapping files are merged, and a file named twice counts once', async () => {
    const taps = [0, 1, 2].map((tap) =>
      save(`tap${tap}`, (tap ? pcap : pcapng)(records.filter((_, index) => index % 3 === tap))),
    );
    const { rows, clockJumps } = await readAll([...taps, taps[0]]);
    expect(rows).toEqual(reference.rows);
    expect(clockJumps).toEqual([]);
  });
});

describe('damage', () => {
  const lie = join('00000000 00000000 f0ffffff f0ffffff');
  const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes.at(at) ^ 0xff, bytes.length + at, bytes.length + at + 1);

  test.each([
    ['a cut-off pcap', plain.subarray(0, -5), 299, /after 299 frames: at byte 21,8\d\d it is cut off/],
    ['a cut-off pcapng', pcapng(records).subarray(0, -5), 299, /cut off/],
    ['a lying length', join(plain, lie), 300, /4,294,967,280 bytes/],
    ['a tail of zeros', join(plain, Buffer.alloc(4096)), 300, /zeros/],
    ['a wrong block length', flipped(pcapng(records), -3), 299, /lengths of a block disagree/],
    ['a cut-off gzip', gzipSync(plain).subarray(0, -30), 290, /gzip data is damaged/],
    ['a gzip with a wrong checksum', flipped(gzipSync(plain), -6), 270, /gzip data is damaged/],
    [
      'a cut-off zstd',
      join(zstdCompressSync(plain), zstdCompressSync(plain.subarray(24)).subarray(0, -9)),
      300,
      /zstd data/,
    ],
  ])('%s keeps what came before and says where it broke', async (_, bytes, least, sentence) => {
    const { rows, limits } = await readAll(save('broken', bytes));
    expect(rows.length).toBeGreaterThanOrEqual(least);
    expect(rows).toEqual(reference.rows.slice(0, rows.length));
    expect(limits[0]).toMatch(sentence);
  });

  test.each([
    ['', /it is empty/],
    [plain.subarray(0, 10), /cut off inside the pcap file header/],
    [join(pcap([]), lie), /impossible length.*before any whole packet/],
    ['PK\x03\x04....', /zip archive/],
    ['snoop\0\0\0', /snoop capture.*editcap/],
    [join('00000000 00f15365 02 00 0050 0000 003c', Buffer.alloc(64)), /ERF/],
    ['version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
    ['<!DOCTYPE html>', /web page/],
    [gzipSync(gzipSync(plain)), /compressed twice/],
    ['Dear diary', /neither a capture/],
  ])('what is no capture is named: %#', async (content, message) => {
    await expect(readAll(save('input', content))).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  test('a missing file and an empty folder are named', async () => {
    mkdirSync(joinPath(folder, 'empty'));
    await expect(readAll(joinPath(folder, 'absent'))).rejects.toThrow(/absent: there is no such file/);
    await expect(readAll(joinPath(folder, 'empty'))).rejects.toThrow(/no capture in .*empty/);
  });

  test('a decompression bomb is refused', async () => {
    const blocks = zstdCompressSync(new Blocks().any(10, Buffer.alloc(8 << 20)));
    const bomb = join(zstdCompressSync(pcapng([])), ...Array(200).fill(blocks));
    await expect(readAll(save('bomb', bomb))).rejects.toThrow(/expands more than 1000 times/);
  });

  test.each([
    [(path) => appendFileSync(path, 'x'), /changed while/],
    [(path) => rmSync(path), /moved or deleted/],
  ])('a file that does not hold still gets no hash: %#', async (disturb, message) => {
    const path = save('live.pcap', plain);
    await expect(readPackets([path], ({ number }) => number === 5 && disturb(path), { hash: true })).rejects.toThrow(
      message,
    );
  });
});

test('clock jumps are listed with their frames', async () => {
  const { clockJumps } = await readAll(
    save('jumps', pcap([...segments(2, 5), ...segments(1), ...segments(1, 1_699_999_000)])),
  );
  expect(clockJumps.map(({ frame, seconds }) => [frame, Math.round(seconds)])).toEqual([
    [3, 1_699_999_995],
    [4, -1000],
  ]);
});

test.each([
  [220, INNER, /USB/],
  [256, INNER, /Bluetooth/],
  [195, INNER, /Zigbee/],
  [105, join('0841', Buffer.alloc(60, 7)), /encrypted Wi-Fi.*airdecap-ng/],
  [147, INNER, /Link type 147/],
])('link type %i cannot be analysed, and says why', async (linkType, data, cause) => {
  const { unreadable } = await readAll(save('opaque', pcap([{ data, seconds: 1 }], { linkType })));
  expect(unreadable).toMatch(/cannot be analysed, because/);
  expect(unreadable).toMatch(cause);
});

test('reading reports progress to the end, and can be cancelled', async () => {
  const path = save('plain.pcap', plain);
  const reports = [];
  await readAll(path, { onProgress: (progress) => reports.push(progress) });
  expect(reports.at(-1)).toMatchObject({ done: plain.length, total: plain.length });
  const job = new AbortController();
  await expect(readAll(path, { signal: job.signal, onProgress: () => job.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
});
