import { mean, sum } from './metrics.ts';

const ROUNDS = 60;

const dot = (a: number[], b: number[]): number => sum(a.map((value, at) => value * b[at]));

/** Each row along the first two principal components, which power iteration finds. */
export function project(rows: number[][]): [x: number, y: number][] {
  const dimensions = [...(rows[0] ?? []).keys()];
  const centre = dimensions.map((at) => mean(rows.map((row) => row[at])));
  let rest = rows.map((row) => row.map((value, at) => value - centre[at]));
  const [xs, ys] = [0, 1].map(() => {
    const columns = dimensions.map((at) => rest.map((row) => row[at]));
    const covariance = columns.map((a) => columns.map((b) => dot(a, b)));
    let axis = dimensions.map((at) => Math.cos(at));
    for (let round = 0; round < ROUNDS; round++) {
      const next = covariance.map((row) => dot(row, axis));
      const length = Math.hypot(...next) || 1;
      axis = next.map((value) => value / length);
    }
    const along = rest.map((row) => dot(row, axis));
    rest = rest.map((row, index) => row.map((value, at) => value - along[index] * axis[at]));
    return along;
  });
  return xs.map((x, at) => [x, ys[at]]);
}
