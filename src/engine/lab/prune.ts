import { correlation } from './metrics.ts';
import { featureColumns, type Sample } from './sample.ts';

/** A feature that follows an earlier one this closely adds nothing to it. */
export const REDUNDANT = 0.98;

export const isConstant = (values: number[]): boolean => values.every((value) => value === values[0]);

/** The columns that are constant or redundant in these samples. */
export function prunableColumns(training: Sample[]): Set<number> {
  const kept: number[][] = [];
  const pruned = new Set<number>();
  featureColumns(training).forEach((values, column) => {
    if (isConstant(values) || kept.some((other) => Math.abs(correlation(values, other)) > REDUNDANT))
      pruned.add(column);
    else kept.push(values);
  });
  return pruned;
}
