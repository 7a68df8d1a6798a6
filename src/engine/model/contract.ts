// The one contract that every model meets. `fit` and `infer` do the rest.
import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import type { GraphBatch } from '../graph/features/batch.ts';
import type { Random } from './random.ts';

/** Sizes, rates and loss weights. An architecture's `defaults` name all that it reads. */
export type Settings = Record<string, number>;

/** Every weight is a matrix. One with a single row is a bias, and starts at zero. */
export type Shapes = Record<string, [rows: number, columns: number]>;
export type Weights = Record<string, Float32Array>;
export type Parameters = Record<string, Tensor2D>;

/** A model as plain data. */
export interface Network {
  architecture: string;
  settings: Settings;
  weights: Weights;
}

/** A batch on the backend. Index tensors are int32 columns, as `gatherRows` and `sumRows` take them. */
export interface Inputs {
  batch: GraphBatch;
  /** In training, these two may be corrupted copies of the batch's. */
  features: Tensor2D;
  edgeFeatures: Tensor2D;
  source: Tensor2D;
  target: Tensor2D;
}

export interface Outputs {
  /** What the model expects each node's features to be. */
  expected: Tensor2D;
  /** Likewise for each edge's, where the batch has some that are judged. */
  expectedEdges?: Tensor2D;
  embedding: Tensor2D;
  /** Nodes by communities; a row adds up to 1. */
  membership?: Tensor2D;
  /** Edges by heads; for each head, a target's edges add up to 1. */
  attention?: Tensor2D;
  /** In training: named terms, already weighted, that `fit` adds to the reconstruction error. */
  penalties?: Record<string, Scalar>;
}

/** Greedy layer-wise pre-training, before gradient descent. */
export interface Pretraining {
  /** For each layer, unless a run asks for another number. */
  epochs: number;
  /** From the input inwards: a dense layer of the encoder, and its mirror image in the decoder. */
  layers: { up: string; down: string }[];
}

export interface Architecture {
  label: string;
  defaults: Settings;
  shapes(widths: Pick<GraphBatch, 'width' | 'edgeWidth'>, settings: Settings): Shapes;
  /** Runs inside `tf.tidy`. `random` is given in training only; without it the result is fixed. */
  forward(parameters: Parameters, inputs: Inputs, settings: Settings, random?: Random): Outputs;
  pretraining?: Pretraining;
}
