import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import { InputError } from '../../shared/errors.ts';
import type { EpochLosses } from '../../shared/lab.ts';
import type { GraphBatch } from '../graph/features/batch.ts';
import { architectureNamed } from './architectures/index.ts';
import { startFullBackend, tf } from './backend.ts';
import type { Inputs, Network, Outputs, Parameters, Settings, Shapes, Weights } from './contract.ts';
import { toInputs, toParameters } from './infer.ts';
import { pretrain } from './pretrain.ts';
import { seededRandom, type Random } from './random.ts';

export type { EpochLosses };

export interface FitOptions {
  seed: number;
  epochs?: number;
  learningRate?: number;
  /** Epochs of layer-wise pre-training for each layer, in place of the architecture's own number. */
  pretrainEpochs?: number;
  /** The last share of the epochs, over which the learning rate falls to zero. None by default. */
  cooldown?: number;
  /** Overrides the architecture's defaults. */
  settings?: Settings;
  /** Weights to go on from, for fine-tuning and federated rounds. */
  start?: Weights;
  /** Each node's part in the reconstruction error; 0 holds it out. Equal by default. */
  nodeWeights?: Float32Array;
  /** Gives each epoch a damaged copy of the batch, from which the model has to restore the original. */
  corrupt?: (batch: GraphBatch, random: Random) => Pick<GraphBatch, 'features' | 'edgeFeatures'>;
  signal?: AbortSignal;
  /** `network` reads the weights as they stand, as a validation loss needs them. */
  onEpoch?: (losses: EpochLosses, network: () => Network) => void;
}

export const DEFAULT_EPOCHS = 100;
const DEFAULT_LEARNING_RATE = 0.01;
/** A loss this many times the first has run away, even while it is finite. */
const DIVERGED = 1000;
const EDGE_LOSS_WEIGHT = 0.25;

/** Glorot's uniform initialisation, with biases at zero. */
export function initialWeights(shapes: Shapes, random: Random): Weights {
  return mapValues(shapes, ([rows, columns]) => {
    const limit = rows === 1 ? 0 : Math.sqrt(6 / (rows + columns));
    return Float32Array.from({ length: rows * columns }, () => (2 * random.uniform() - 1) * limit);
  });
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));
}

function pretrained(
  architecture: string,
  fresh: Weights,
  { features, width }: GraphBatch,
  { pretrainEpochs, nodeWeights }: FitOptions,
  random: Random,
): Weights {
  const { label, pretraining } = architectureNamed(architecture);
  const epochs = pretrainEpochs ?? pretraining?.epochs;
  if (!epochs) return fresh;
  if (!pretraining) throw new InputError(`${label}: this architecture has no layer-wise pre-training.`);
  const rows = features.filter((_, at) => nodeWeights?.[Math.floor(at / width)] !== 0);
  return pretrain(fresh, rows, width, { ...pretraining, epochs }, random);
}

/** Everything that training minimises, by name. */
export function lossTerms(
  { expected, expectedEdges, penalties }: Outputs,
  clean: Inputs,
  nodeWeights: Tensor2D,
): Record<string, Scalar> {
  const error = (guess: Tensor2D, truth: Tensor2D, weights: Tensor2D): Scalar =>
    tf.div(tf.sum(tf.mul(tf.mean(tf.squaredDifference(guess, truth), 1, true), weights)), tf.sum(weights));
  const terms = { reconstruction: error(expected, clean.features, nodeWeights), ...penalties };
  if (!expectedEdges) return terms;
  const edgeWeights = tf.gatherND(nodeWeights, clean.target) as Tensor2D;
  return { ...terms, edges: tf.mul(error(expectedEdges, clean.edgeFeatures, edgeWeights), EDGE_LOSS_WEIGHT) };
}

/** Trains any architecture on a scaled batch: one step of Adam on the whole graph an epoch. */
export async function fit(
  architecture: string,
  batch: GraphBatch,
  options: FitOptions,
): Promise<{ network: Network; history: EpochLosses[] }> {
  const { defaults, shapes, forward } = architectureNamed(architecture);
  const { epochs = DEFAULT_EPOCHS, learningRate = DEFAULT_LEARNING_RATE, cooldown = 0 } = options;
  await startFullBackend();
  const random = seededRandom(options.seed);
  const settings = { ...defaults, ...options.settings };
  const fresh = initialWeights(shapes(batch, settings), random);
  const weights = options.start ?? pretrained(architecture, fresh, batch, options, random);

  const variables = tf.tidy(() =>
    mapValues(toParameters({ architecture, settings, weights }, batch), (tensor) => tf.variable(tensor)),
  );
  const clean = toInputs(batch);
  const nodeWeights = tf.tensor2d(options.nodeWeights ?? new Float32Array(batch.nodes).fill(1), [batch.nodes, 1]);
  const optimizer = tf.train.adam(learningRate);
  const network = (): Network => ({
    architecture,
    settings,
    weights: mapValues(variables, (variable) => Float32Array.from(variable.dataSync())),
  });

  function step(): Record<string, number> {
    let values: Record<string, number> = {};
    const loss = (): Scalar => {
      const damaged = options.corrupt?.(batch, random);
      const inputs = damaged ? { ...toInputs({ ...batch, ...damaged }), batch } : clean;
      const terms = lossTerms(forward(variables as Parameters, inputs, settings, random), clean, nodeWeights);
      values = mapValues(terms, (term) => term.dataSync()[0]);
      return Object.values(terms).reduce((sum, term) => tf.add(sum, term));
    };
    tf.tidy(() => void optimizer.minimize(loss, false, Object.values(variables)));
    return values;
  }

  try {
    const history: EpochLosses[] = [];
    for (let epoch = 1; epoch <= epochs; epoch++) {
      options.signal?.throwIfAborted();
      // tfjs's Adam has no setter, but reads this anew at each step.
      Object.assign(optimizer, {
        learningRate: learningRate * Math.min(1, (epochs - epoch + 1) / (epochs * cooldown)),
      });
      const terms = step();
      const total = Object.values(terms).reduce((sum, term) => sum + term);
      if (!Number.isFinite(total) || total > DIVERGED * Math.max(1, history[0]?.total ?? total))
        throw divergence(epoch);
      history.push({ epoch, total, terms });
      options.onEpoch?.({ epoch, total, terms }, network);
      // Lets a request to cancel arrive.
      await nextTurn();
    }
    const trained = network();
    if (!Object.values(trained.weights).every((values) => values.every(Number.isFinite))) throw divergence(epochs);
    return { network: trained, history };
  } finally {
    optimizer.dispose();
    tf.dispose([
      ...Object.values(variables),
      clean.features,
      clean.edgeFeatures,
      clean.source,
      clean.target,
      nodeWeights,
    ]);
  }
}

export class DivergenceError extends InputError {}

const divergence = (epoch: number): InputError =>
  new DivergenceError(`Training diverged in epoch ${epoch}, so no model was made. Try a lower learning rate.`);
