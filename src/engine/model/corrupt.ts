import type { Feature, FeatureSet } from '../graph/features/feature-set.ts';
import type { FitOptions } from './fit.ts';
import type { ColumnScaler, Scaler } from './scaler.ts';

/** The chances that a node is inflated, that each of its features then is, and likewise for its edges and theirs. */
const CHANCE = { node: 0.5, feature: 0.2, edge: 0.3, edgeFeature: 0.5 };
/** In natural logarithms: up to about 150 times. */
const MOST_INFLATION = 5;

/**
 * Raises random features of random nodes. A model that has to restore the originals learns to answer an excess
 * with what would be ordinary, where a plain autoencoder learns to copy it.
 */
export function inflation(set: FeatureSet, scaler: Scaler): FitOptions['corrupt'] {
  return (batch, { uniform }) => {
    const inflate = (
      matrix: Float32Array,
      row: number,
      columns: readonly Feature[],
      { scale }: ColumnScaler,
      amount: number,
      chance: number,
    ): void =>
      columns.forEach(({ judged }, column) => {
        if (judged && uniform() < chance) matrix[row * columns.length + column] += amount / scale[column];
      });
    const features = batch.features.slice();
    const edgeFeatures = batch.edgeFeatures.slice();
    const amounts = Float32Array.from({ length: batch.nodes }, () =>
      uniform() < CHANCE.node ? uniform() * MOST_INFLATION : 0,
    );
    amounts.forEach((amount, node) => {
      if (amount > 0) inflate(features, node, set.features, scaler.nodes, amount, CHANCE.feature);
    });
    batch.target.forEach((node, edge) => {
      if (amounts[node] > 0 && uniform() < CHANCE.edge)
        inflate(edgeFeatures, edge, set.edgeFeatures, scaler.edges, amounts[node], CHANCE.edgeFeature);
    });
    return { features, edgeFeatures };
  };
}
