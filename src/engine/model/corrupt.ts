import type { FeatureSet } from '../graph/features/feature-set.ts';
import type { FitOptions } from './fit.ts';
import type { Scaler } from './scaler.ts';

const K = (name: string, value: number): number => Number(process.env[name] ?? value);
const INFLATED_NODES = K('PN', 0.5);
const INFLATED_FEATURES = K('PF', 0.2);
const MOST_INFLATION = K('AMT', 5);

export function inflation(set: FeatureSet, scaler: Scaler): FitOptions['corrupt'] {
  return (batch, random) => {
    const features = batch.features.slice();
    const edgeFeatures = batch.edgeFeatures.slice();
    const amounts = Float32Array.from({ length: batch.nodes }, () =>
      random.uniform() < INFLATED_NODES ? random.uniform() * MOST_INFLATION : 0,
    );
    amounts.forEach((amount, node) => {
      if (amount === 0) return;
      set.features.forEach(({ judged }, column) => {
        if (judged && random.uniform() < INFLATED_FEATURES)
          features[node * batch.width + column] += amount / scaler.nodes.scale[column];
      });
    });
    batch.target.forEach((node, edge) => {
      if (amounts[node] === 0 || random.uniform() > K('PE', 0.3)) return;
      set.edgeFeatures.forEach(({ judged }, column) => {
        if (judged && random.uniform() < 0.5)
          edgeFeatures[edge * batch.edgeWidth + column] += amounts[node] / scaler.edges.scale[column];
      });
    });
    return { features, edgeFeatures };
  };
}
