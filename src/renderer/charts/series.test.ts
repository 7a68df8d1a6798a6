import { expect, it } from 'vitest';
import { marksOf, seriesByType, stack, timeTicks } from './series.ts';

it('never gives a type more packets than the capture has, though its findings overlap', () => {
  const timeline = { start: 0, step: 1, packets: [10, 10], bytes: [0, 0] };
  const findings = [
    { type: 'scan', series: [8, 1] },
    { type: 'scan', series: [8, 2] },
    { type: 'dos', series: [0, 5] },
  ];
  expect(seriesByType(findings, timeline)).toEqual([
    { type: 'dos', packets: [0, 5] },
    { type: 'scan', packets: [10, 3] },
  ]);
});

it('stacks up to the ceiling', () => {
  expect(
    stack(
      [
        [1, 6],
        [2, 6],
      ],
      [10, 10],
    ),
  ).toEqual([
    [1, 6],
    [3, 10],
  ]);
});

it('puts ticks on the round hours of the zone, not of UTC', () => {
  expect(timeTicks({ start: 0, end: 3 * 3600 }, 3, 5.5 * 3600)).toEqual([1800, 5400, 9000]);
});

it('gives few ticks for a capture whose clock jumped by decades', () => {
  expect(timeTicks({ start: 0, end: 1.7e9 }, 8, 0).length).toBeLessThanOrEqual(9);
});

it('joins episodes that are too close to tell apart', () => {
  const episodes = [
    { start: 0, end: 100 },
    { start: 105, end: 200 },
    { start: 500, end: 2000 },
  ];
  expect(marksOf({ episodes }, { start: 0, end: 1000 })).toEqual([
    { left: 0, right: 0.2 },
    { left: 0.5, right: 1 },
  ]);
});
