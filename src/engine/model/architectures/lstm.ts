import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import type { GraphBatch } from '../../graph/features/batch.ts';
import { tf } from '../backend.ts';
import type { Architecture, Parameters, Shapes } from '../contract.ts';
import { dense, denseShapes, gatherRows, indexColumn } from '../layers.ts';

/** A sequence is a node's window and those of the same host just before it. */
const STEPS = 3;

interface State {
  output: Tensor2D;
  memory: Tensor2D;
}

const cellShapes = (name: string, inputs: number, units: number): Shapes => ({
  ...denseShapes(name, inputs, 4 * units),
  [`${name}.recurrent`]: [units, 4 * units],
});

/** `drive` is the input's part of the four gates. */
function cell(parameters: Parameters, name: string, drive: Tensor2D, state?: State): State {
  const gates = state ? tf.add(drive, tf.matMul(state.output, parameters[`${name}.recurrent`])) : drive;
  const [admit, candidate, keep, show] = tf.split<Tensor2D>(gates, 4, 1);
  const admitted = tf.mul<Tensor2D>(tf.sigmoid(admit), tf.tanh(candidate));
  const memory = state ? tf.add<Tensor2D>(admitted, tf.mul(tf.sigmoid(tf.add(keep, 1)), state.memory)) : admitted;
  return { memory, output: tf.mul(tf.sigmoid(show), tf.tanh(memory)) };
}

/** For each step back in time, from 0: the node then, and whether the host has one. */
function stepsBack({ nodes, previous }: GraphBatch): { rows: Tensor2D; exists: Tensor2D }[] {
  let rows = Int32Array.from({ length: nodes }, (_, node) => node);
  return Array.from({ length: STEPS }, (_, back) => {
    if (back > 0) rows = rows.map((node) => (node < 0 ? node : previous[node]));
    const exists = Float32Array.from(rows, (node) => Number(node >= 0));
    return { rows: indexColumn(rows.map((node) => Math.max(0, node))), exists: tf.tensor2d(exists, [nodes, 1]) };
  });
}

/** One LSTM reads a device's latest windows, and another writes them out again, the newest first. */
export const lstm: Architecture = {
  label: 'LSTM autoencoder',
  defaults: { hidden: 32, latent: 16, historyWeight: 0.5 },

  shapes: ({ width }, { hidden, latent }) => ({
    ...cellShapes('reader', width, hidden),
    ...denseShapes('code', hidden, latent),
    ...cellShapes('writer', latent, hidden),
    ...denseShapes('expected', hidden, width),
  }),

  forward(parameters, { batch, features }, { historyWeight }, random) {
    const steps = stepsBack(batch);
    const drives = dense(parameters, 'reader', features);
    let read: State | undefined;
    for (const { rows, exists } of steps.toReversed()) {
      const { output, memory } = cell(parameters, 'reader', gatherRows(drives, rows), read);
      read = { output: tf.mul(output, exists), memory: tf.mul(memory, exists) };
    }
    const embedding = dense(parameters, 'code', read!.output);

    const drive = dense(parameters, 'writer', embedding);
    let written = cell(parameters, 'writer', drive);
    const outputs = { expected: dense(parameters, 'expected', written.output), embedding };
    if (!random) return outputs;

    const clean = tf.tensor2d(batch.features, features.shape);
    const errors = steps.slice(1).map(({ rows, exists }) => {
      written = cell(parameters, 'writer', drive, written);
      const error = tf.sub(dense(parameters, 'expected', written.output), gatherRows(clean, rows));
      return tf.mean(tf.mul(tf.square(error), exists));
    });
    const history = errors.reduce((sum, error) => tf.add(sum, error));
    return { ...outputs, penalties: { history: tf.mul<Scalar>(history, historyWeight / errors.length) } };
  },
};
