import type { GraphBatch } from '../graph/features/batch.ts';
import { architectureNamed } from './architectures/index.ts';
import { tf } from './backend.ts';
import type { Inputs, Network, Outputs, Parameters } from './contract.ts';
import { indexColumn } from './layers.ts';

/** A model's `Outputs` as row-major arrays. */
export type Inference = { [Name in keyof Omit<Outputs, 'penalties'>]: Float32Array };

export function toInputs(batch: GraphBatch): Inputs {
  return {
    batch,
    features: tf.tensor2d(batch.features, [batch.nodes, batch.width]),
    edgeFeatures: tf.tensor2d(batch.edgeFeatures, [batch.source.length, batch.edgeWidth]),
    source: indexColumn(batch.source),
    target: indexColumn(batch.target),
  };
}

export function toParameters({ architecture, settings, weights }: Network, batch: GraphBatch): Parameters {
  const shapes = Object.entries(architectureNamed(architecture).shapes(batch, settings));
  return Object.fromEntries(shapes.map(([name, shape]) => [name, tf.tensor2d(weights[name], shape)]));
}

/** Runs a model on a scaled batch of at least one node. The backend must have been started. */
export function infer(network: Network, batch: GraphBatch): Inference {
  const inference: Record<string, Float32Array> = {};
  tf.tidy(() => {
    const { forward } = architectureNamed(network.architecture);
    const outputs = forward(toParameters(network, batch), toInputs(batch), network.settings);
    for (const [name, tensor] of Object.entries(outputs)) inference[name] = tensor.dataSync();
  });
  return inference as Inference;
}
