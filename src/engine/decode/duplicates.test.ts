import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DuplicateFinder } from './duplicates.ts';
import { decoded, ethernet, INNER, INNER_FRAME, ipv4, segments, tcp } from './testing/frames.ts';

/** The frames, given as [time, bytes], that are not marked as copies. */
function kept(frames) {
  const finder = new DuplicateFinder();
  return frames.filter(([time, data]) => !finder.isCopy(Object.assign(decoded(data), { time })));
}

const ordinary = segments(20).map(({ data }, index) => [index / 100, data]);
const flood = (count, from) => Array.from({ length: count }, (_, index) => [from + index * 2e-5, INNER_FRAME]);

test('a copy is marked, also with another VLAN tag or padding', () => {
  expect(
    kept([
      [1, INNER_FRAME],
      [1.002, ethernet('8100 0007 0800', INNER, '0000')],
    ]),
  ).toHaveLength(1);
});

test('retransmissions are kept, whether late or with a new IP id', () => {
  const again = ethernet('0800', ipv4(6, tcp(40000, 80, 0x18, 'c0ffee00'), { id: 2 }));
  expect(
    kept([
      [1, INNER_FRAME],
      [1.0001, again],
      [1.2, INNER_FRAME],
    ]),
  ).toHaveLength(3);
});

test('link-layer messages that differ in one byte, anywhere, are kept', () => {
  const messages = Array.from({ length: 203 }, (_, at) => [1, ethernet('88ba', Buffer.alloc(203).fill(1, at, at + 1))]);
  expect(kept(messages)).toHaveLength(203);
});

test('a flood of identical frames loses one frame at most', () => {
  expect(kept(flood(1000, 1))).toHaveLength(999);
  expect(kept([...ordinary, ...flood(1000, 1)])).toHaveLength(20 + 999);
});

test('doubling every frame leaves the same frames, floods included', async () => {
  const run = fc.record({ frame: fc.nat(19), count: fc.integer({ min: 1, max: 9 }) });
  await fc.assert(
    fc.property(fc.array(run, { maxLength: 20 }), (runs) => {
      const repeats = runs.flatMap(({ frame, count }, index) =>
        flood(count, index + 1).map(([time]) => [time, ordinary[frame][1]]),
      );
      const original = [...ordinary, ...repeats];
      expect(kept(original.flatMap((frame) => [frame, frame]))).toEqual(kept(original));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('copies that lag a hundred frames behind are found', () => {
  const frames = segments(3000).map(({ data }, index) => [index * 1e-5, data]);
  const mirrored = [...frames, ...frames.map(([time, data]) => [time + 0.001, data])].sort(([a], [b]) => a - b);
  expect(kept(mirrored).length).toBeLessThan(3010);
});
