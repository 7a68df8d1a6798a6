// Greedy layer-wise pre-training: each layer is a restricted Boltzmann machine on the activities of the one below.
import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from './backend.ts';
import type { Pretraining, Weights } from './contract.ts';
import type { Random } from './random.ts';

const LEARNING_RATE = 0.01;

/** `rows` holds scaled features, `width` a row. The decoder starts as the encoder's mirror image. */
export function pretrain(
  fresh: Weights,
  rows: Float32Array,
  width: number,
  { layers, epochs }: Pretraining,
  random: Random,
): Weights {
  const weights = { ...fresh };
  let visible = { values: rows, width };
  for (const [depth, { up, down }] of layers.entries()) {
    const machine = trainMachine(visible, weights[up], { isGaussian: depth === 0, epochs }, random);
    weights[up] = machine.up;
    weights[`${up}.bias`] = machine.hiddenBias;
    weights[down] = machine.down;
    weights[`${down}.bias`] = machine.visibleBias;
    visible = { values: machine.activities, width: machine.hiddenBias.length };
  }
  return weights;
}

/** Contrastive divergence with one step of Gibbs sampling. Features are Gaussian units, and activities binary ones. */
function trainMachine(
  { values, width }: { values: Float32Array; width: number },
  start: Float32Array,
  { isGaussian, epochs }: { isGaussian: boolean; epochs: number },
  random: Random,
): Record<'up' | 'down' | 'hiddenBias' | 'visibleBias' | 'activities', Float32Array> {
  const [count, units] = [values.length / width, start.length / width];
  const data = tf.tensor2d(values, [count, width]);
  const variables = tf.tidy(() =>
    [tf.tensor2d(start, [width, units]), tf.zeros([1, units]), tf.zeros([1, width])].map((value) => tf.variable(value)),
  );
  const [weights, hiddenBias, visibleBias] = variables;
  const upward = (visible: Tensor2D): Tensor2D => tf.add(tf.matMul(visible, weights), hiddenBias);
  // Gaussian units have a further term, the square of their values, which no weight changes.
  const freeEnergy = (visible: Tensor2D): Scalar =>
    tf.div(tf.add(tf.sum(tf.mul(visible, visibleBias)), tf.sum(tf.softplus(upward(visible)))), -count);
  const read = (make: () => Tensor2D): Float32Array => tf.tidy(() => Float32Array.from(make().dataSync()));
  const activities = (): Float32Array => read(() => tf.sigmoid(upward(data)));

  const optimizer = tf.train.adam(LEARNING_RATE);
  for (let epoch = 0; epoch < epochs; epoch++) {
    tf.tidy(() => {
      const states = activities().map((chance) => Number(random.uniform() < chance));
      const downward = tf.add<Tensor2D>(
        tf.matMul(tf.tensor2d(states, [count, units]), weights, false, true),
        visibleBias,
      );
      const fantasy = isGaussian ? downward : tf.sigmoid(downward);
      optimizer.minimize(() => tf.sub(freeEnergy(data), freeEnergy(fantasy)), false, variables);
    });
  }
  const machine = {
    up: read(() => weights as Tensor2D),
    down: read(() => tf.transpose(weights as Tensor2D)),
    hiddenBias: read(() => hiddenBias as Tensor2D),
    visibleBias: read(() => visibleBias as Tensor2D),
    activities: activities(),
  };
  optimizer.dispose();
  tf.dispose([data, ...variables]);
  return machine;
}
