import type { GraphBatch } from '../graph/features/batch.ts';
import type { FeatureSet } from '../graph/features/feature-set.ts';

/** A model sees `(value - offset) / scale`. */
export interface ColumnScaler {
  offset: Float32Array;
  scale: Float32Array;
}

export interface Scaler {
  nodes: ColumnScaler;
  edges: ColumnScaler;
}

/** A feature that hardly varies in training would otherwise make a single packet look enormous. */
const LEAST_SCALE = 0.3;
/** No value of the training data lies further above the mean, so a feature that benign hosts rarely but strongly show is mild. */
const MOST_UNITS = 3;

/** All that a scaler needs to know of some rows, by column. Those of several sites can be pooled. */
interface ColumnMoments {
  rows: number;
  sums: Float64Array;
  squares: Float64Array;
  least: Float64Array;
  most: Float64Array;
}

export interface Moments {
  nodes: ColumnMoments;
  edges: ColumnMoments;
}

export const fitScaler = (batch: GraphBatch, method: FeatureSet['scaling'], rows?: Float32Array): Scaler =>
  scalerOf(momentsOf(batch, rows), method);

/** `rows` limits what is seen of the nodes to those with a weight above 0. */
export function momentsOf(batch: GraphBatch, rows?: Float32Array): Moments {
  return {
    nodes: columnMoments(batch.features, batch.width, (node) => !rows || rows[node] > 0),
    edges: columnMoments(batch.edgeFeatures, batch.edgeWidth, (edge) => !rows || rows[batch.target[edge]] > 0),
  };
}

function columnMoments(matrix: Float32Array, width: number, isSeen: (row: number) => boolean): ColumnMoments {
  const [sums, squares, least, most] = [0, 0, Infinity, -Infinity].map((start) => new Float64Array(width).fill(start));
  let rows = 0;
  for (let row = 0; row < matrix.length / width; row++) {
    if (!isSeen(row)) continue;
    rows++;
    for (let column = 0; column < width; column++) {
      const value = matrix[row * width + column];
      sums[column] += value;
      squares[column] += value * value;
      least[column] = Math.min(least[column], value);
      most[column] = Math.max(most[column], value);
    }
  }
  return { rows, sums, squares, least, most };
}

export function poolMoments(parts: Moments[]): Moments {
  const pool = (a: ColumnMoments, b: ColumnMoments): ColumnMoments => ({
    rows: a.rows + b.rows,
    sums: a.sums.map((sum, column) => sum + b.sums[column]),
    squares: a.squares.map((sum, column) => sum + b.squares[column]),
    least: a.least.map((value, column) => Math.min(value, b.least[column])),
    most: a.most.map((value, column) => Math.max(value, b.most[column])),
  });
  return parts.reduce((a, b) => ({ nodes: pool(a.nodes, b.nodes), edges: pool(a.edges, b.edges) }));
}

export function scalerOf({ nodes, edges }: Moments, method: FeatureSet['scaling']): Scaler {
  const fit = ({ rows, sums, squares, least, most }: ColumnMoments): ColumnScaler => {
    if (method === 'range')
      return { offset: Float32Array.from(least), scale: Float32Array.from(most, (top, at) => top - least[at] || 1) };
    const means = sums.map((sum) => sum / rows);
    const spreads = means.map((mean, at) => Math.sqrt(Math.max(0, squares[at] / rows - mean ** 2)));
    return {
      offset: Float32Array.from(means),
      scale: Float32Array.from(means, (mean, at) => Math.max(spreads[at], LEAST_SCALE, (most[at] - mean) / MOST_UNITS)),
    };
  };
  return { nodes: fit(nodes), edges: fit(edges) };
}

export function scaleBatch(batch: GraphBatch, { nodes, edges }: Scaler): GraphBatch {
  return {
    ...batch,
    features: scaleColumns(batch.features, nodes),
    edgeFeatures: scaleColumns(batch.edgeFeatures, edges),
  };
}

function scaleColumns(matrix: Float32Array, { offset, scale }: ColumnScaler): Float32Array {
  const scaled = new Float32Array(matrix.length);
  const width = offset.length;
  for (let at = 0; at < matrix.length; at += width) {
    for (let column = 0; column < width; column++)
      scaled[at + column] = (matrix[at + column] - offset[column]) / scale[column];
  }
  return scaled;
}

export const unscale = ({ offset, scale }: ColumnScaler, column: number, value: number): number =>
  value * scale[column] + offset[column];
