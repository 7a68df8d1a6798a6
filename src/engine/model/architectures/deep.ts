import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture } from '../contract.ts';
import { dense, denseShapes } from '../layers.ts';

/** Three layers down to a narrow code, and three back up. */
export const deep: Architecture = {
  label: 'Deep autoencoder',
  defaults: { wide: 64, hidden: 32, latent: 16 },

  shapes: ({ width }, { wide, hidden, latent }) => ({
    ...denseShapes('first', width, wide),
    ...denseShapes('second', wide, hidden),
    ...denseShapes('code', hidden, latent),
    ...denseShapes('fourth', latent, hidden),
    ...denseShapes('fifth', hidden, wide),
    ...denseShapes('expected', wide, width),
  }),

  forward(parameters, { features }) {
    const layer = (name: string, input: Tensor2D): Tensor2D => tf.elu(dense(parameters, name, input));
    const embedding = dense(parameters, 'code', layer('second', layer('first', features)));
    return { expected: dense(parameters, 'expected', layer('fifth', layer('fourth', tf.tanh(embedding)))), embedding };
  },
};
