import { afterAll, expect, test } from 'vitest';
import { createScratch, pcap } from '../capture/testing/containers.ts';
import { seededRandom } from '../model/random.ts';
import { Packet } from './packet.ts';
import { readPackets } from './read-packets.ts';
import { join, segments, SPECIMENS } from './testing/frames.ts';
import { checkFile, checkFrame, mutate, seedFiles } from './testing/fuzzing.ts';

const { save, remove } = createScratch();
afterAll(remove);

test('no mutated frame makes a decoder throw, leave the frame or depend on the frame before', () => {
  const random = seededRandom(1);
  const used = new Packet();
  for (const [, linkType, data] of SPECIMENS) {
    for (let round = 0; round < 100; round++)
      checkFrame(mutate(data, random), linkType, random.below(2) * data.length, used);
  }
});

test.each(seedFiles().map((file, index) => [index, file]))(
  'seed file %i, cut or mutated, is read or refused by name, and alike in any chunk size',
  async (index, file) => {
    const random = seededRandom(index);
    expect(await checkFile(save('whole', file), 1)).toBe(true);
    for (let round = 0; round < 40; round++) {
      await checkFile(
        save('cut', file.subarray(0, round < 12 ? round * 3 : random.below(file.length))),
        1 + random.below(200),
      );
      await checkFile(save('mutated', mutate(file, random)), 1 + random.below(200));
    }
  },
);

test('a length that is large but within the limit is not allocated ahead of its bytes', async () => {
  const path = save('lie', join(pcap(segments(1)), '01000000 00000000 0000f000 0000f000', Buffer.alloc(100)));
  const before = process.memoryUsage().arrayBuffers;
  const { limits } = await readPackets([path], () => {});
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1 << 20);
  expect(limits[0]).toMatch(/cut off/);
});
