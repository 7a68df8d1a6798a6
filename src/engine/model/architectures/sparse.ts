import type { Scalar, Tensor, Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture } from '../contract.ts';
import { dense, denseShapes } from '../layers.ts';

/** Units start mostly quiet: a bias that starts at zero would need several hundred epochs to get there. */
const RESTING_BIAS = -2;

/** The Kullback-Leibler divergence of each unit's mean activity from the wanted one, as a mean over units. */
function sparsityLoss(code: Tensor2D, wanted: number): Scalar {
  const activity = tf.mean(code, 0);
  const part = (share: number, actual: Tensor): Tensor =>
    tf.mul(tf.sub(Math.log(share), tf.log(tf.add(actual, 1e-6))), share);
  return tf.mean(tf.add(part(wanted, activity), part(1 - wanted, tf.sub(1, activity))));
}

/** One wide layer, of which few units may be active at a time. */
export const sparse: Architecture = {
  label: 'Sparse autoencoder',
  defaults: { latent: 64, activity: 0.05, sparsityWeight: 1 },

  shapes: ({ width }, { latent }) => ({
    ...denseShapes('code', width, latent),
    ...denseShapes('expected', latent, width),
  }),

  forward(parameters, { features }, { activity, sparsityWeight }, random) {
    const embedding = tf.sigmoid<Tensor2D>(tf.add(dense(parameters, 'code', features), RESTING_BIAS));
    const outputs = { expected: dense(parameters, 'expected', embedding), embedding };
    if (!random) return outputs;
    return { ...outputs, penalties: { sparsity: tf.mul(sparsityLoss(embedding, activity), sparsityWeight) } };
  },
};
