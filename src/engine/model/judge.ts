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
  /** By node: the length of its vector of errors, or of one of its edges' if that is greater. */
  nodeScores: Float32Array;
  /** By node: that edge, or -1. */
  peakEdge: Int32Array;
  /** By host: its highest node score, or 0, and that node, or -1. */
  hostScores: Float32Array;
  peakNode: Int32Array;
}

/** One feature's part of a squared score. */
export function squaredError(set: FeatureSet, column: number, actual: number, expected: number): number {
  return set.features[column].judged && (actual > expected || set.errors === 'both') ? (actual - expected) ** 2 : 0;
}

/** One edge feature's part of a squared score. */
export const squaredEdgeError = (actual: number, expected: number): number => Math.max(0, actual - expected) ** 2;

/** Raises each node's squared score to that of the strangest conversation that it started, and gives those edges. */
function judgeEdges(
  set: FeatureSet,
  views: HostViews,
  scaled: GraphBatch,
  { expectedEdges }: Inference,
  squares: Float32Array,
): Int32Array {
  const { target, edgeFeatures, edgeWidth, judgedEdgeWidth = 0 } = scaled;
  const peakEdge = new Int32Array(scaled.nodes).fill(-1);
  if (!expectedEdges) return peakEdge;
  const incoming = set.edgeFeatures.findIndex(({ name }) => name === 'incoming');
  for (let edge = 0, first = 0; edge < target.length; edge++, first += edgeWidth) {
    const node = target[edge];
    if (!views.judged[node] || views.peer[edge] < 0 || views.batch.edgeFeatures[first + incoming] > 0) continue;
    let sum = 0;
    for (let at = first; at < first + judgedEdgeWidth; at++)
      sum += squaredEdgeError(edgeFeatures[at], expectedEdges[at]);
    if (sum <= squares[node] || Number.isNaN(squares[node])) continue;
    squares[node] = sum;
    peakEdge[node] = edge;
  }
  return peakEdge;
}

/** The backend must have been started. */
export function judge({ featureSet, network, scaler }: Scorer, views: HostViews): Judgement {
  const set = FEATURE_SETS[featureSet];
  const scaled = scaleBatch(views.batch, scaler);
  const { nodes, width, features } = scaled;
  const inference = nodes > 0 ? infer(network, scaled) : { expected: features, embedding: features };

  const squares = new Float32Array(nodes);
  for (let node = 0; node < nodes; node++) {
    if (!views.judged[node]) continue;
    let sum = 0;
    for (let column = 0, at = node * width; column < width; column++, at++) {
      sum += squaredError(set, column, features[at], inference.expected[at]);
    }
    squares[node] = sum;
  }
  const peakEdge = judgeEdges(set, views, scaled, inference, squares);
  const nodeScores = squares.map(Math.sqrt);

  const hostScores = new Float32Array(views.wholeNode.length);
  const peakNode = new Int32Array(views.wholeNode.length).fill(-1);
  for (let node = 0; node < nodes; node++) {
    if (!views.judged[node]) continue;
    if (!Number.isFinite(nodeScores[node]))
      throw new InputError('The active model gives scores that are not numbers. Choose another.');
    const host = views.host[node];
    if (peakNode[host] >= 0 && nodeScores[node] <= hostScores[host]) continue;
    hostScores[host] = nodeScores[node];
    peakNode[host] = node;
  }
  return { scaled, inference, nodeScores, peakEdge, hostScores, peakNode };
}
