import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture } from '../contract.ts';
import { dense } from '../layers.ts';
import { plain } from './plain.ts';

/** A stack of two restricted Boltzmann machines, unrolled into an encoder and a decoder and then fine-tuned. */
export const deepBelief: Architecture = {
  label: 'Deep belief autoencoder',
  defaults: plain.defaults,
  shapes: plain.shapes,
  pretraining: {
    epochs: 50,
    layers: [
      { up: 'first', down: 'expected' },
      { up: 'second', down: 'decoder' },
    ],
  },

  forward(parameters, { features }) {
    const layer = (name: string, input: Tensor2D): Tensor2D => tf.sigmoid(dense(parameters, name, input));
    const embedding = layer('second', layer('first', features));
    return { expected: dense(parameters, 'expected', layer('decoder', embedding)), embedding };
  },
};
