import { tf } from '../backend.ts';
import type { Architecture } from '../contract.ts';
import { dense, denseShapes } from '../layers.ts';

/** GCT's sizes and bounded code without the graph: the yardstick for what the graph adds. */
export const plain: Architecture = {
  label: 'Plain autoencoder',
  defaults: { hidden: 32, latent: 16 },

  shapes: ({ width }, { hidden, latent }) => ({
    ...denseShapes('first', width, hidden),
    ...denseShapes('second', hidden, latent),
    ...denseShapes('decoder', latent, hidden),
    ...denseShapes('expected', hidden, width),
  }),

  forward(parameters, { features }) {
    const embedding = dense(parameters, 'second', tf.elu(dense(parameters, 'first', features)));
    const decoded = tf.relu(dense(parameters, 'decoder', tf.tanh(embedding)));
    return { expected: dense(parameters, 'expected', decoded), embedding };
  },
};
