import type { GradSaveFunc, Tensor, Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from './backend.ts';
import type { Inputs, Parameters, Shapes } from './contract.ts';
import { byHead, edgeDots, edgeFeatureDots, edgeFeatureSums, neighbourSums } from './edge-ops.ts';

export const indexColumn = (rows: Int32Array): Tensor2D => tf.tensor2d(rows, [rows.length, 1], 'int32');

type RowMove = (matrix: Tensor, rows: Tensor) => Tensor;

const gather: RowMove = (matrix, rows) => tf.gatherND(matrix, rows);
const scatterInto =
  (count: number): RowMove =>
  (matrix, rows) =>
    tf.scatterND(rows, matrix, [count, matrix.shape[1]!]);

/** tfjs derives a gather by a segment sum, which WASM lacks. Here gather and scatter are each other's gradient. */
function moveRows(matrix: Tensor2D, rows: Tensor2D, forward: RowMove, backward: RowMove): Tensor2D {
  return tf.customGrad((input, save) => {
    (save as GradSaveFunc)([rows]);
    return { value: forward(input as Tensor, rows), gradFunc: (gradient, [saved]) => backward(gradient, saved) };
  })(matrix) as Tensor2D;
}

/** Row `i` of the result is row `rows[i]` of the matrix. */
export const gatherRows = (matrix: Tensor2D, rows: Tensor2D): Tensor2D =>
  moveRows(matrix, rows, gather, scatterInto(matrix.shape[0]));

/** Adds row `i` of the matrix into row `rows[i]` of a result with `count` rows. */
export const sumRows = (matrix: Tensor2D, rows: Tensor2D, count: number): Tensor2D =>
  moveRows(matrix, rows, scatterInto(count), gather);

export const denseShapes = (name: string, inputs: number, outputs: number): Shapes => ({
  [name]: [inputs, outputs],
  [`${name}.bias`]: [1, outputs],
});

export const dense = (parameters: Parameters, name: string, input: Tensor2D): Tensor2D =>
  tf.add(tf.matMul(input, parameters[name]), parameters[`${name}.bias`]);

export function attentionShapes(
  name: string,
  inputs: number,
  edgeWidth: number,
  outputs: number,
  heads: number,
): Shapes {
  return {
    [`${name}.query`]: [inputs, outputs],
    [`${name}.key`]: [inputs, outputs],
    [`${name}.value`]: [inputs, outputs],
    [`${name}.edgeKey`]: [edgeWidth, heads],
    [`${name}.edgeValue`]: [edgeWidth, outputs],
    [`${name}.output`]: [outputs, outputs],
    ...denseShapes(`${name}.own`, inputs, outputs),
  };
}

/** Logits are squashed to within this, so that the softmax needs no maximum for each node. */
export const LOGIT_LIMIT = 8;
/** Damps what neighbours add. At full strength a model leans on the layouts that it trained on, and does worse on others. */
export const NEIGHBOUR_GAIN = 0.25;

/**
 * The paper's equation 1 over an edge list: scaled dot-product attention of each node to its neighbours, the heads
 * joined and projected. Edge features shift both logits and values, and a learnt path carries a node's own features past.
 */
export function attend(
  parameters: Parameters,
  name: string,
  input: Tensor2D,
  { batch, features, source, target, edgeFeatures }: Inputs,
): { output: Tensor2D; attention: Tensor2D } {
  const project = (matrix: Tensor2D, part: string): Tensor2D => tf.matMul(matrix, parameters[`${name}.${part}`]);
  const channels = parameters[`${name}.query`].shape[1];
  const heads = parameters[`${name}.edgeKey`].shape[1];
  const perHead = (part: string): Tensor2D => byHead(parameters[`${name}.${part}`], heads);
  // With as few features as the paper's four, it is cheaper to carry them along the edges and project them afterwards.
  const carried = input === features && input.shape[1] * heads < channels ? gatherRows(input, source) : null;

  const attention = tf.tidy(() => {
    const queries = project(input, 'query');
    const dots = carried
      ? edgeFeatureDots(tf.matMul(queries, perHead('key'), false, true), carried, batch)
      : edgeDots(queries, project(input, 'key'), batch, heads);
    const logits = tf.add(tf.mul(dots, Math.sqrt(heads / channels)), project(edgeFeatures, 'edgeKey'));
    const weights = tf.exp(tf.mul<Tensor2D>(tf.tanh(tf.mul(logits, 1 / LOGIT_LIMIT)), LOGIT_LIMIT));
    return tf.div<Tensor2D>(weights, gatherRows(sumRows(weights, target, batch.nodes), target));
  });
  const output = tf.tidy(() => {
    const heardOf = (ofEdges: Tensor2D, part: string): Tensor2D =>
      tf.matMul(edgeFeatureSums(attention, ofEdges, batch), perHead(part));
    const fromNodes = carried ? heardOf(carried, 'value') : neighbourSums(attention, project(input, 'value'), batch);
    const heard = project(tf.add(fromNodes, heardOf(edgeFeatures, 'edgeValue')), 'output');
    return tf.add<Tensor2D>(tf.mul(heard, NEIGHBOUR_GAIN), dense(parameters, `${name}.own`, input));
  });
  return { output, attention };
}
