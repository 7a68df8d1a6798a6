// Sums and products along edges, with their gradients. As gathers and scatters, each would make several tensors of
// edges by channels, which took half of training's time and most of its memory.
import type { Tensor, Tensor2D } from '@tensorflow/tfjs-core';
import type { GraphBatch } from '../graph/features/batch.ts';
import { tf } from './backend.ts';

type Edges = Pick<GraphBatch, 'nodes' | 'source' | 'target'>;

const valuesOf = (tensor: Tensor): Float32Array => tensor.dataSync() as Float32Array;

/** Each head's first channel, and then the number of channels. */
const headBounds = (channels: number, heads: number): Int32Array =>
  Int32Array.from({ length: heads + 1 }, (_, head) => Math.ceil((head * channels) / heads));

// These two loops are most of training, and V8 neither unrolls them nor, without `| 0`, drops their overflow checks.
function dot(a: Float32Array, i: number, b: Float32Array, j: number, count: number): number {
  const end = i + count;
  let sum = 0;
  for (; i < end - 3; i = (i + 4) | 0, j = (j + 4) | 0)
    sum +=
      a[i] * b[j] +
      a[(i + 1) | 0] * b[(j + 1) | 0] +
      (a[(i + 2) | 0] * b[(j + 2) | 0] + a[(i + 3) | 0] * b[(j + 3) | 0]);
  for (; i < end; i++, j++) sum += a[i] * b[j];
  return sum;
}

function addScaled(a: Float32Array, i: number, b: Float32Array, j: number, count: number, scale: number): void {
  const end = i + count;
  for (; i < end - 3; i = (i + 4) | 0, j = (j + 4) | 0) {
    a[i] += scale * b[j];
    a[(i + 1) | 0] += scale * b[(j + 1) | 0];
    a[(i + 2) | 0] += scale * b[(j + 2) | 0];
    a[(i + 3) | 0] += scale * b[(j + 3) | 0];
  }
  for (; i < end; i++, j++) a[i] += scale * b[j];
}

function dots(atTarget: Float32Array, atSource: Float32Array, { source, target }: Edges, bounds: Int32Array): Tensor2D {
  const heads = bounds.length - 1;
  const channels = bounds[heads];
  const result = new Float32Array(source.length * heads);
  for (let edge = 0; edge < source.length; edge++) {
    const to = target[edge] * channels;
    const from = source[edge] * channels;
    for (let head = 0; head < heads; head++) {
      result[edge * heads + head] = dot(
        atTarget,
        to + bounds[head],
        atSource,
        from + bounds[head],
        bounds[head + 1] - bounds[head],
      );
    }
  }
  return tf.tensor2d(result, [source.length, heads]);
}

function sums(
  weights: Float32Array,
  atSource: Float32Array,
  { nodes, source, target }: Edges,
  bounds: Int32Array,
): Tensor2D {
  const heads = bounds.length - 1;
  const channels = bounds[heads];
  const result = new Float32Array(nodes * channels);
  for (let edge = 0; edge < source.length; edge++) {
    const to = target[edge] * channels;
    const from = source[edge] * channels;
    for (let head = 0; head < heads; head++) {
      const first = bounds[head];
      addScaled(result, to + first, atSource, from + first, bounds[head + 1] - first, weights[edge * heads + head]);
    }
  }
  return tf.tensor2d(result, [nodes, channels]);
}

const reversed = ({ nodes, source, target }: Edges): Edges => ({ nodes, source: target, target: source });

/** Edges by heads: the dot product, within each head, of the target's row of `queries` and the source's row of `keys`. */
export function edgeDots(queries: Tensor2D, keys: Tensor2D, edges: Edges, heads = 1): Tensor2D {
  const bounds = headBounds(queries.shape[1], heads);
  const [atTarget, atSource] = [queries, keys].map(valuesOf);
  return tf.customGrad(() => ({
    value: dots(atTarget, atSource, edges, bounds),
    gradFunc(gradient) {
      const weights = valuesOf(gradient);
      return [sums(weights, atSource, edges, bounds), sums(weights, atTarget, reversed(edges), bounds)];
    },
  }))(queries, keys);
}

/** For each node, the sum of its sources' rows of `values`, each head's channels weighted by the edge's weight for it. */
export function neighbourSums(weights: Tensor2D, values: Tensor2D, edges: Edges): Tensor2D {
  const bounds = headBounds(values.shape[1], weights.shape[1]);
  const [ofEdge, atSource] = [weights, values].map(valuesOf);
  return tf.customGrad(() => ({
    value: sums(ofEdge, atSource, edges, bounds),
    gradFunc(gradient) {
      const atTarget = valuesOf(gradient);
      return [dots(atTarget, atSource, edges, bounds), sums(ofEdge, atTarget, reversed(edges), bounds)];
    },
  }))(weights, values);
}

function featureSums(weights: Tensor2D, features: Float32Array, width: number, { nodes, target }: Edges): Tensor2D {
  const [ofEdge, heads] = [valuesOf(weights), weights.shape[1]];
  const result = new Float32Array(nodes * heads * width);
  for (let edge = 0; edge < target.length; edge++) {
    for (let head = 0; head < heads; head++) {
      addScaled(
        result,
        (target[edge] * heads + head) * width,
        features,
        edge * width,
        width,
        ofEdge[edge * heads + head],
      );
    }
  }
  return tf.tensor2d(result, [nodes, heads * width]);
}

function featureDots(queries: Tensor2D, features: Float32Array, width: number, { target }: Edges): Tensor2D {
  const [atTarget, heads] = [valuesOf(queries), queries.shape[1] / width];
  const result = new Float32Array(target.length * heads);
  for (let edge = 0; edge < target.length; edge++) {
    for (let head = 0; head < heads; head++) {
      result[edge * heads + head] = dot(atTarget, (target[edge] * heads + head) * width, features, edge * width, width);
    }
  }
  return tf.tensor2d(result, [target.length, heads]);
}

/** The two above are each other's gradient. The edges' features have none. */
const overFeatures =
  (forward: typeof featureSums, backward: typeof featureSums) =>
  (input: Tensor2D, edgeFeatures: Tensor2D, edges: Edges): Tensor2D => {
    const rest = [valuesOf(edgeFeatures), edgeFeatures.shape[1], edges] as const;
    return tf.customGrad(() => ({
      value: forward(input, ...rest),
      gradFunc: (gradient: Tensor2D) => backward(gradient, ...rest),
    }))(input);
  };

/** From weights, edges by heads: for each node and then each head, the weighted sum of its edges' features. */
export const edgeFeatureSums = overFeatures(featureSums, featureDots);
/** From queries laid out as those sums are: for each edge and head, the dot product of its target's with its features. */
export const edgeFeatureDots = overFeatures(featureDots, featureSums);

/** Spreads a projection of edge features over the columns of `edgeFeatureSums`, each head feeding its own channels. */
export function byHead(projection: Tensor2D, heads: number): Tensor2D {
  const [width, channels] = projection.shape;
  const bounds = headBounds(channels, heads);
  const [copies, mask] = [width, channels].map((columns) => new Float32Array(heads * width * columns));
  for (let row = 0; row < heads * width; row++) {
    const head = Math.floor(row / width);
    copies[row * width + (row % width)] = 1;
    mask.fill(1, row * channels + bounds[head], row * channels + bounds[head + 1]);
  }
  const repeated = tf.matMul(tf.tensor2d(copies, [heads * width, width]), projection);
  return tf.mul(repeated, tf.tensor2d(mask, [heads * width, channels]));
}
