import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture, Parameters } from '../contract.ts';
import { dense, denseShapes } from '../layers.ts';
import { plain } from './plain.ts';

/** A copy through which no gradient flows. */
const detached = (matrix: Tensor2D): Tensor2D => tf.tensor2d(matrix.dataSync(), matrix.shape);

/** The critic's cross-entropy, if the codes are all from the prior or all from the encoder. */
function surprise(parameters: Parameters, codes: Tensor2D, areFromPrior: boolean): Scalar {
  const logits = dense(parameters, 'verdict', tf.relu(dense(parameters, 'critic', codes)));
  return tf.mean(tf.softplus(areFromPrior ? tf.neg(logits) : logits));
}

/** A critic learns to tell codes from samples of a standard normal, and the encoder learns to deceive it. */
export const adversarial: Architecture = {
  label: 'Adversarial autoencoder',
  defaults: { ...plain.defaults, adversarialWeight: 0.02 },

  shapes: (widths, settings) => ({
    ...plain.shapes(widths, settings),
    ...denseShapes('critic', settings.latent, settings.hidden),
    ...denseShapes('verdict', settings.hidden, 1),
  }),

  forward(parameters, inputs, settings, random) {
    const outputs = plain.forward(parameters, inputs, settings);
    if (!random) return outputs;
    const { embedding } = outputs;
    const prior = tf.tensor2d(random.normals(embedding.size), embedding.shape);
    // Both players step at once. Each sees the other as fixed, so the sum of their losses gives each its own gradient.
    const fixed = Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, detached(value)]));
    const critic = tf.add(surprise(parameters, prior, true), surprise(parameters, detached(embedding), false));
    return {
      ...outputs,
      penalties: {
        critic: tf.mul(critic, settings.adversarialWeight),
        deception: tf.mul(surprise(fixed, embedding, true), settings.adversarialWeight),
      },
    };
  },
};
