// From a model's expectations to scores.
import { InputError } from '../../shared/errors.ts';
import type { GraphBatch } from '../graph/features/batch.ts';
import type { FeatureSet, HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import type { Network } from './contract.ts';
import { infer, type Inference } from './infer.ts';
import { scaleBatch, type Scaler } from './scaler.ts';

/** All that scoring needs. */
export interface Scorer {
  featureSet: FeatureSetName;
  network: Network;
  scaler: Scaler;
}

export interface Judgement {
  scaled: GraphBatch;
  inference: Inference;
  /** By node: the length of its vector of errors. */
  nodeScores: Float32Array;
  /** By host: its highest node score, or 0, and that node, or -1. */
  hostScores: Float32Array;
  peakNode: Int32Array;
}

/** One feature's part of a squared score. */
export function squaredError(set: FeatureSet, column: number, actual: number, expected: number): number {
  return set.features[column].judged && (actual > expected || set.errors === 'both') ? (actual - expected) ** 2 : 0;
}

/** The backend must have been started. */
export function judge({ featureSet, network, scaler }: Scorer, views: HostViews): Judgement {
  const set = FEATURE_SETS[featureSet];
  const scaled = scaleBatch(views.batch, scaler);
  const { nodes, width, features } = scaled;
  const inference = nodes > 0 ? infer(network, scaled) : { expected: features, embedding: features };

  const nodeScores = new Float32Array(nodes);
  const hostScores = new Float32Array(views.wholeNode.length);
  const peakNode = new Int32Array(views.wholeNode.length).fill(-1);
  for (let node = 0; node < nodes; node++) {
    if (!views.judged[node]) continue;
    let sum = 0;
    for (let column = 0, at = node * width; column < width; column++, at++) {
      sum += squaredError(set, column, features[at], inference.expected[at]);
    }
    nodeScores[node] = Math.sqrt(sum);
    if (!Number.isFinite(nodeScores[node]))
      throw new InputError('The active model gives scores that are not numbers. Choose another.');
    const host = views.host[node];
    if (peakNode[host] >= 0 && nodeScores[node] <= hostScores[host]) continue;
    hostScores[host] = nodeScores[node];
    peakNode[host] = node;
  }
  return { scaled, inference, nodeScores, hostScores, peakNode };
}
