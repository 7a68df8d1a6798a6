// From a model's expectations to scores.
import type { GraphBatch } from '../graph/features/batch.ts';
import type { Feature, FeatureSet, HostViews } from '../graph/features/feature-set.ts';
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
  /** By node: the length of its vector of errors, that of its worst edge included. */
  nodeScores: Float32Array;
  /** By node: its worst edge, or -1. */
  worstEdge: Int32Array;
  /** By host: its highest node score, or 0, and that node, or -1. */
  hostScores: Float32Array;
  peakNode: Int32Array;
}

/** One feature's part of a squared score. */
export function squaredError(set: FeatureSet, { judged }: Feature, actual: number, expected: number): number {
  return judged && (actual > expected || set.errors === 'both') ? (actual - expected) ** 2 : 0;
}

function rowErrors(
  set: FeatureSet,
  features: readonly Feature[],
  actual: Float32Array,
  expected: Float32Array,
): Float32Array {
  const width = features.length;
  const errors = new Float32Array(actual.length / width);
  for (let row = 0, at = 0; row < errors.length; row++) {
    let sum = 0;
    for (let column = 0; column < width; column++, at++)
      sum += squaredError(set, features[column], actual[at], expected[at]);
    errors[row] = sum;
  }
  return errors;
}

/** The backend must have been started. */
export function judge({ featureSet, network, scaler }: Scorer, views: HostViews): Judgement {
  const set = FEATURE_SETS[featureSet];
  const scaled = scaleBatch(views.batch, scaler);
  const nothing = new Float32Array();
  const inference = scaled.nodes > 0 ? infer(network, scaled) : { expected: nothing, embedding: nothing };

  const worstEdge = new Int32Array(scaled.nodes).fill(-1);
  const worstError = new Float32Array(scaled.nodes);
  if (inference.expectedEdges) {
    rowErrors(set, set.edgeFeatures, scaled.edgeFeatures, inference.expectedEdges).forEach((error, edge) => {
      const node = scaled.target[edge];
      if (!views.started[edge] || error <= worstError[node]) return;
      worstError[node] = error;
      worstEdge[node] = edge;
    });
  }
  const nodeScores = rowErrors(set, set.features, scaled.features, inference.expected);
  const hostScores = new Float32Array(views.wholeNode.length);
  const peakNode = new Int32Array(views.wholeNode.length).fill(-1);
  for (let node = 0; node < scaled.nodes; node++) {
    nodeScores[node] = views.judged[node] ? Math.sqrt(nodeScores[node] + worstError[node]) : 0;
    const host = views.host[node];
    if (!views.judged[node] || (peakNode[host] >= 0 && nodeScores[node] <= hostScores[host])) continue;
    hostScores[host] = nodeScores[node];
    peakNode[host] = node;
  }
  return { scaled, inference, nodeScores, worstEdge, hostScores, peakNode };
}
