import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { readPackets } from '../decode/read-packets.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { analyzeFollowed } from '../jobs/follow.ts';
import { cutByTime, essentialsOf } from '../summaries/testing/pieces.ts';
import { inChunks, Listener, standingFindings } from './testing/listener.ts';

const file = scratchFiles();
let bytes, pieces, packets, expected;
beforeAll(async () => {
  ({ packets } = writeScenario(file('sample.pcap'), SAMPLE));
  bytes = readFileSync(file('sample.pcap'));
  pieces = (await cutByTime(file('sample.pcap'), file('piece'), 6)).map((path) => readFileSync(path));
  expected = essentialsOf((await analyzeCapture([file('sample.pcap')])).analysis.findings);
});

function folder(name) {
  mkdirSync(file(name));
  return file(name);
}

async function readOnce(path, options) {
  const listener = new Listener(path, { once: true, ...options });
  await listener.done;
  return listener;
}

const newKinds = (events) => events.filter(({ event }) => event === 'new').map(({ finding }) => finding.kind);

describe.concurrent('following', () => {
  test('a growing file ends with the findings of its analysis, each reported as new once', async ({ expect }) => {
    writeFileSync(file('growing.pcap'), '');
    const listener = new Listener(file('growing.pcap'));
    const counts = [];
    for (const chunk of inChunks(bytes, 6)) {
      await listener.feed(file('growing.pcap'), chunk);
      counts.push(listener.events.length);
    }
    const events = await listener.stop();
    expect(essentialsOf(standingFindings(events))).toEqual(expected);
    expect(newKinds(events)).toHaveLength(expected.length);
    expect(events.some(({ event }) => event === 'updated')).toBe(true);
    expect(counts[2]).toBeGreaterThan(0);
    expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, index) => index + 1));
  });

  test('stopping reads what was written since the last look, up to a number of packets', async ({ expect }) => {
    // Records that hold none of their frame are the cheapest way to many packets.
    const record = Buffer.from(bytes.subarray(24, 40)).fill(0, 8, 12);
    async function readOnStopping(count) {
      const path = file(`last-${count}.pcap`);
      writeFileSync(path, bytes.subarray(0, 24));
      const listener = new Listener(path);
      await listener.feed(path, record);
      appendFileSync(path, Buffer.alloc(record.length * count, record));
      await listener.stop();
      return listener.status.packets - 1;
    }
    expect(await readOnStopping(1000)).toBe(1000);
    expect(await readOnStopping(700_000)).toSatisfy((read) => read >= 300_000 && read < 700_000);
  });

  test('a ring of files that are overwritten, compressed and deleted is read once, in order', async ({ expect }) => {
    const ring = folder('ring');
    writeFileSync(join(ring, 'notes.txt'), 'No capture');
    const listener = new Listener(ring);
    let written = 0;
    for (const [index, piece] of pieces.entries()) {
      // The ring must not turn faster than it is read. The very last end is read on stopping.
      await listener.until(() => (listener.status?.packets ?? 0) >= written);
      written += (await readPackets([file(`piece-${index}.pcapng`)], () => {})).capture.packets;
      const path = join(ring, `capture${index % 2}`);
      writeFileSync(path, '');
      await listener.feed(path, piece.subarray(0, -5000));
      if (index === 2) {
        // Its end is only ever seen compressed.
        writeFileSync(`${path}.gz`, gzipSync(piece));
        rmSync(path);
      } else appendFileSync(path, piece.subarray(-5000));
    }
    const events = await listener.stop();
    expect(listener.status.packets).toBe(packets);
    expect(essentialsOf(standingFindings(events))).toEqual(expected);
  });

  test('restarts lose and repeat nothing, even when the files read before are gone', async ({ expect }) => {
    const [rotated, state] = [folder('rotated'), file('rotated-state')];
    const events = [];
    for (const [index, piece] of pieces.entries()) {
      for (const half of inChunks(piece, index === 3 ? 2 : 1)) {
        appendFileSync(join(rotated, `${index}.pcapng`), half);
        events.push(...(await readOnce(rotated, { state })).events);
      }
      if (index < pieces.length - 1) rmSync(join(rotated, `${index}.pcapng`));
    }
    expect(essentialsOf(standingFindings(events))).toEqual(expected);
    expect(newKinds(events)).toHaveLength(expected.length);
    expect(await readOnce(rotated, { state })).toMatchObject({ events: [], status: { packets } });
    expect(essentialsOf((await analyzeFollowed(rotated, state)).analysis.findings)).toEqual(expected);
    expect((await readOnce(rotated, { state, fresh: true })).status.packets).toBeLessThan(packets);
  });

  test('events that could not be delivered come after the restart, with their numbers', async ({ expect }) => {
    const state = file('failed-state');
    const onEvents = () => Promise.reject(new Error('The reader is gone'));
    await expect(readOnce(file('sample.pcap'), { state, onEvents })).rejects.toThrow('gone');
    const { events } = await readOnce(file('sample.pcap'), { state });
    expect(events.map(({ event, sequence }) => [event, sequence])).toEqual(expected.map((_, at) => ['new', at + 1]));
  });

  test('the state of format 1 opens: its window, its place in the file and its ledger', async ({ expect }) => {
    const state = file('format-1');
    cpSync(join(import.meta.dirname, 'fixtures/format-1'), state, { recursive: true });
    const resumed = [];
    const { events, status } = await readOnce(join(state, 'capture.pcapng.gz'), {
      state,
      onResume: (all) => resumed.push(...all),
    });
    expect(resumed).toMatchObject([{ sequence: 1, finding: { kind: 'ping-sweep' } }]);
    expect(status.packets).toBe((await readOnce(join(state, 'capture.pcapng.gz'))).status.packets);
    expect(events.at(-1)).toMatchObject({ event: 'updated', sequence: 2, id: resumed[0].id });
  });

  test('old traffic is forgotten, and its findings stand', async ({ expect }) => {
    const attacks = [
      { name: 'syn-scan', start: 20 },
      { name: 'dns-tunnel', start: 100, seconds: 1300 },
    ];
    const label = writeScenario(file('long.pcap'), { site: 'home', seconds: 1500, attacks });
    const sizes = [];
    const { events } = await readOnce(file('long.pcap'), { maxFlows: 400, onStatus: (status) => sizes.push(status) });
    expect(sizes.at(-1).packets).toBe(label.packets);
    expect(sizes.at(-1).packetsInWindow).toBeLessThan(label.packets / 2);
    expect(Math.max(...sizes.map(({ flows }) => flows))).toBeLessThan(400 + 1024);
    expect(newKinds(events)).toEqual(['port-scan', 'dns-tunnel']);
    expect(events.map(({ event }) => event)).not.toContain('withdrawn');
    const { since, finding } = events.at(-1);
    expect(since).toBeCloseTo(label.attacks[1].start, -1);
    expect(finding.end - since).toBeGreaterThan(1290);
  });

  test('a copy in another format is read from its own start', async ({ expect }) => {
    const copies = folder('copies');
    writeFileSync(join(copies, 'a.pcap'), bytes.subarray(0, 9000));
    writeFileSync(join(copies, 'b.pcapng'), pieces[0]);
    const alone = await Promise.all(['a.pcap', 'b.pcapng'].map((name) => readOnce(join(copies, name))));
    const { events, status } = await readOnce(copies);
    expect(events.filter(({ event }) => event === 'notice')).toEqual([]);
    expect(status.packets).toBe(alone[0].status.packets + alone[1].status.packets);
  });

  test('a file that goes before its turn is told of, unless it was only compressed', async ({ expect }) => {
    const ring = folder('overrun');
    for (const index of [0, 1, 2]) writeFileSync(join(ring, `${index}.pcapng`), pieces[index]);
    function onProgress() {
      if (!existsSync(join(ring, '1.pcapng'))) return;
      writeFileSync(join(ring, '2.pcapng.gz'), gzipSync(pieces[2]));
      for (const index of [1, 2]) rmSync(join(ring, `${index}.pcapng`));
    }
    const { events, status } = await readOnce(ring, { onProgress });
    expect(events.filter(({ event }) => event === 'notice')).toMatchObject([
      { text: '1.pcapng was removed or overwritten before it was read to its end.' },
    ]);
    expect(status.packets).toBe((await readOnce(ring)).status.packets);
  });

  test('what cannot be read is told: in a folder by a notice, and alone by an error', async ({ expect }) => {
    const mixed = folder('mixed');
    writeFileSync(join(mixed, 'archive.zip'), 'PK\x03\x04 and so on');
    writeFileSync(join(mixed, 'broken.pcap'), Buffer.concat([bytes.subarray(0, 9000), Buffer.alloc(9000, 0xff)]));
    const { events, status } = await readOnce(mixed);
    expect(events.map(({ text }) => text)).toEqual([
      expect.stringMatching(/archive.zip: it is a zip archive/),
      expect.stringMatching(/broken.pcap: at byte .* impossible length/),
    ]);
    expect(status.packets).toBeGreaterThan(0);
    await expect(readOnce(join(mixed, 'archive.zip'))).rejects.toThrow(/zip archive/);
    await expect(readOnce(join(mixed, 'absent.pcap'))).rejects.toThrow(/no such file/);

    const opaque = Buffer.from(bytes.subarray(0, 9000));
    opaque.writeUInt32LE(147, 20);
    writeFileSync(file('opaque.pcap'), opaque);
    expect((await readOnce(file('opaque.pcap'))).events).toMatchObject([
      { text: expect.stringContaining('cannot be analysed') },
    ]);
  });
});
