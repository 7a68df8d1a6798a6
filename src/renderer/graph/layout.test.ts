import { expect, test } from 'vitest';
import { BOX, computeLayout } from './layout.ts';

/** Stars of ten, whose hubs form a chain. */
function stars(count) {
  const nodes = Array.from({ length: count }, (_, index) => ({ id: `host ${index}`, prominent: false }));
  const edges = nodes
    .slice(1)
    .map((_, at) => ({ source: at + 1, target: (at + 1) % 10 ? at + 1 - ((at + 1) % 10) : at - 9, bold: false }));
  return { nodes, edges };
}
const distance = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

test('the same graph gets the same picture', () => {
  expect(computeLayout(stars(40))).toEqual(computeLayout(stars(40)));
});

test.each([1, 2, 3, 60, 300])('%i nodes lie within the box and apart', (count) => {
  const points = computeLayout(stars(count));
  expect(points.every(({ x, y }) => x >= 0 && x <= BOX.width && y >= 0 && y <= BOX.height)).toBe(true);
  const closest = Math.min(
    ...points.flatMap((point, at) => points.slice(0, at).map((other) => distance(point, other))),
  );
  expect(closest).toBeGreaterThan(Math.min(0.15, 0.5 / Math.sqrt(count)));
});

test('a pinned node stays, and one more node moves the others little', () => {
  const before = computeLayout(stars(60));
  const grown = stars(61);
  before.forEach((from, index) => Object.assign(grown.nodes[index], { from }));
  grown.nodes[5].pinned = { x: 0.1, y: 0.1 };
  const after = computeLayout(grown);
  expect(after[5]).toEqual({ x: 0.1, y: 0.1 });
  expect(before.reduce((sum, point, at) => sum + distance(point, after[at]), 0) / 60).toBeLessThan(0.25);
});
