import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { readPackets } from '../decode/read-packets.ts';
import { PcapngWriter } from './pcapng-writer.ts';

const path = scratchFiles()('written.pcapng');
const frames = fc.array(
  fc.record({
    seconds: fc.integer({ min: 1, max: 2 ** 32 - 1 }),
    nanoseconds: fc.integer({ min: 0, max: 1e9 - 1 }),
    size: fc.oneof(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 50_000, max: 200_000 })),
  }),
  { minLength: 1 },
);

test('frames of any time and size are read back as they were written', async () => {
  const property = fc.asyncProperty(frames, async (written) => {
    const writer = new PcapngWriter(path, 'a comment');
    for (const { size, ...time } of written)
      writer.add({ ...time, bytes: Buffer.alloc(size, size), start: 0, end: size, length: size, linkType: 1 });
    writer.finish();
    const read = [];
    await readPackets([path], ({ seconds, nanoseconds, bytes, start, end }) => {
      expect(Buffer.alloc(end - start, end - start).equals(bytes.subarray(start, end))).toBe(true);
      read.push({ seconds, nanoseconds, size: end - start });
    });
    expect(read).toEqual(written);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
