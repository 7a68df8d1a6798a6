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

/** `rows` limits what the scaler sees of the nodes to those with a weight above 0. */
export function fitScaler(batch: GraphBatch, method: FeatureSet['scaling'], rows?: Float32Array): Scaler {
  return {
    nodes: fitColumns(batch.features, batch.width, method, (node) => !rows || rows[node] > 0),
    edges: fitColumns(batch.edgeFeatures, batch.edgeWidth, method, (edge) => !rows || rows[batch.target[edge]] > 0),
  };
}

function fitColumns(
  matrix: Float32Array,
  width: number,
  method: FeatureSet['scaling'],
  isSeen: (row: number) => boolean,
): ColumnScaler {
  const scaler = { offset: new Float32Array(width), scale: new Float32Array(width) };
  for (let column = 0; column < width; column++) {
    let [count, sum, squares, least, most] = [0, 0, 0, Infinity, -Infinity];
    for (let row = 0; row < matrix.length / width; row++) {
      if (!isSeen(row)) continue;
      const value = matrix[row * width + column];
      count++;
      sum += value;
      squares += value * value;
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    const spread = Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
    scaler.offset[column] = method === 'range' ? least : sum / count;
    scaler.scale[column] =
      method === 'range' ? most - least || 1 : Math.max(spread, LEAST_SCALE, (most - sum / count) / MOST_UNITS);
  }
  return scaler;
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
