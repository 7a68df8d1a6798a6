import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture } from '../contract.ts';
import { dense } from '../layers.ts';
import { sparse } from './sparse.ts';

/** The squared Frobenius norm of a sigmoid layer's Jacobian, as a mean over nodes. */
export function jacobianNorm(code: Tensor2D, weights: Tensor2D): Scalar {
  const slopes = tf.square(tf.mul(code, tf.sub(1, code)));
  return tf.sum(tf.mul(tf.mean(slopes, 0), tf.sum(tf.square(weights), 0)));
}

/** One sigmoid layer, whose code is made to change little when the input does. */
export const contractive: Architecture = {
  label: 'Contractive autoencoder',
  defaults: { latent: 32, contractionWeight: 0.01 },
  shapes: sparse.shapes,

  forward(parameters, { features }, settings, random) {
    const embedding = tf.sigmoid(dense(parameters, 'code', features));
    const outputs = { expected: dense(parameters, 'expected', embedding), embedding };
    if (!random) return outputs;
    const contraction = tf.mul<Scalar>(jacobianNorm(embedding, parameters.code), settings.contractionWeight);
    return { ...outputs, penalties: { contraction } };
  },
};
