import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { peakBounds } from './peak-bounds.ts';

function boundOf(flows) {
  const graph = {
    links: { count: 1 },
    flowLink: flows.map(() => 0),
    traffic: { flows: { start: flows.map(([start]) => start), end: flows.map(([start, lasts]) => start + lasts) } },
  };
  return peakBounds(graph, [...flows.keys()], () => 1)[0];
}

test('no ten seconds touch more flows than the bound, in whatever order they come', async () => {
  const tenths = (max) => fc.integer({ min: 0, max }).map((count) => count / 10);
  const flows = fc.array(fc.tuple(tenths(900), tenths(120)), { maxLength: 60, size: 'max' });
  const property = fc.property(flows, fc.boolean(), (drawn, isInOrder) => {
    const bound = boundOf(isInOrder ? drawn.toSorted(([a], [b]) => a - b) : drawn);
    for (let from = 0; from < 105; from++)
      expect(drawn.filter(([start, lasts]) => start < from + 10 && start + lasts >= from).length).toBeLessThanOrEqual(
        bound,
      );
  });
  await fc.assert(property, { seed: 1 });
});

test('a steady pace is bounded by half a minute of it', () => {
  expect(boundOf(Array.from({ length: 1000 }, (_, second) => [second, 0]))).toBe(30);
});
