import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { auc, correlation, curvesOf, mean, metricsOf, quantile } from './metrics.ts';
import { project } from './projection.ts';

test('a worked example', () => {
  const scores = { attacks: [9, 5, 2], bystanders: [6, 3, 2, 1, 0] };
  expect(metricsOf(scores, 2.5)).toEqual({
    auc: 11.5 / 15,
    f1: 4 / 7,
    precision: 2 / 4,
    recall: 2 / 3,
    accuracy: 5 / 8,
    specificity: 3 / 5,
    recallAt2Percent: 1 / 3,
  });
  const { roc, precisionRecall } = curvesOf(scores);
  expect([0, 19, 20, 59, 60].map((step) => roc[step])).toEqual([1 / 3, 1 / 3, 2 / 3, 2 / 3, 1]);
  expect([0, 33, 34, 100].map((step) => precisionRecall[step])).toEqual([1, 1, 2 / 3, 1 / 2]);
});

test('AUC is the chance that an attack outscores a bystander, with ties counting half', async () => {
  const scores = fc.array(fc.nat(6), { minLength: 1 });
  const property = fc.property(scores, scores, (attacks, bystanders) => {
    const wins = attacks.flatMap((attack) => bystanders.map((other) => (Math.sign(attack - other) + 1) / 2));
    expect(auc({ attacks, bystanders })).toBeCloseTo(mean(wins), 9);
  });
  await fc.assert(property, { seed: 1 });
});

test('quantiles and correlation', () => {
  const values = [7, 1, 9, 3, 5, 10, 2, 8, 4, 6];
  expect([0, 0.9, 1].map((share) => quantile(values, share))).toEqual([1, 9, 10]);
  expect(correlation([1, 2, 3], [6, 4, 2])).toBeCloseTo(-1);
  expect(correlation([1, 2, 3], [4, 4, 4])).toBe(0);
});

test('a projection keeps the distances of points that lie in a plane', () => {
  const rows = [
    [0, 0],
    [4, 1],
    [-3, 2],
    [9, -1],
  ].map(([a, b]) => [a + 5, b, a - b, 2 * b, 7]);
  const distance = (a, b) => Math.hypot(...a.map((value, at) => value - b[at]));
  const flat = project(rows);
  for (const at of [1, 2, 3]) expect(distance(flat[0], flat[at])).toBeCloseTo(distance(rows[0], rows[at]), 4);
});
