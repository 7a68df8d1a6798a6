// Scores that need no model. One that beats a model shows that the features did the work.
import { joinBatches } from '../graph/features/batch.ts';
import type { FeatureSet, HostViews } from '../graph/features/feature-set.ts';
import { squaredError } from '../model/judge.ts';
import { fitScaler, scaleBatch } from '../model/scaler.ts';
import type { Rater } from './outcomes.ts';

/** A host scores as its highest node. */
function byPeak(
  { batch, host, judged, wholeNode }: HostViews,
  scoreOf: (row: Float32Array) => number,
): ReturnType<Rater> {
  const scores = new Float32Array(wholeNode.length);
  for (let node = 0; node < batch.nodes; node++) {
    if (!judged[node]) continue;
    const score = scoreOf(batch.features.subarray(node * batch.width, (node + 1) * batch.width));
    scores[host[node]] = Math.max(scores[host[node]], score);
  }
  return (each) => ({ score: scores[each] });
}

export const BASELINES: Record<string, { label: string; learn: (training: HostViews[], set: FeatureSet) => Rater }> = {
  mean: {
    label: 'No model: distance from the mean',
    learn(training, set) {
      const seen = Float32Array.from(training.flatMap(({ judged }) => [...judged]));
      const scaler = fitScaler(joinBatches(training.map(({ batch }) => batch)), 'standard', seen);
      return (views) =>
        byPeak({ ...views, batch: scaleBatch(views.batch, scaler) }, (row) =>
          Math.sqrt(row.reduce((total, value, column) => total + squaredError(set, column, value, 0), 0)),
        );
    },
  },
  packets: {
    label: 'No model: packets sent',
    learn(_, { features }) {
      const column = features.findIndex(({ name }) => name === 'packets');
      return (views) => byPeak(views, (row) => row[column]);
    },
  },
};
