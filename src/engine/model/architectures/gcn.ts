import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture, Inputs } from '../contract.ts';
import { dense, gatherRows, sumRows } from '../layers.ts';
import { plain } from './plain.ts';

/** Kipf and Welling's propagation: a sum over neighbours, each divided by the root of both ends' degrees. */
function convolve(input: Tensor2D, { batch, source, target }: Inputs): Tensor2D {
  const degree = new Float32Array(batch.nodes);
  for (const node of batch.target) degree[node]++;
  const norm = tf.rsqrt(tf.tensor2d(degree, [batch.nodes, 1]));
  return tf.mul(sumRows(gatherRows(tf.mul(input, norm), source), target, batch.nodes), norm);
}

/** Two graph convolutions, in which structure alone fixes each neighbour's weight. */
export const gcn: Architecture = {
  label: 'GCN autoencoder',
  defaults: plain.defaults,
  shapes: plain.shapes,

  forward(parameters, inputs) {
    const hidden = tf.elu(dense(parameters, 'first', convolve(inputs.features, inputs)));
    const embedding = dense(parameters, 'second', convolve(hidden, inputs));
    const decoded = tf.relu(dense(parameters, 'decoder', tf.tanh(embedding)));
    return { expected: dense(parameters, 'expected', decoded), embedding };
  },
};
