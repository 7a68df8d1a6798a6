import type { Scorer } from '../../src/engine/model/judge.ts';
import { trainScorer, type TrainOptions } from '../../src/engine/model/train.ts';
import { GENERATED, isCampus, isForTraining, trainingViews, type Sample } from './corpus.ts';

/** With the defaults, GCT has too little time and too noisy a code to learn the few servers among its hosts. */
export const RECIPE = { epochs: 200, settings: { variationalWeight: 0.05 } };

export interface Folds {
  /** Trained on all benign samples. */
  full: Scorer;
  /** A model that has seen nothing of the sample's network. Generated networks differ by their seeds. */
  unseenBy: (sample: Sample) => Scorer;
}

export async function leaveOneNetworkOut(samples: Sample[], options: TrainOptions): Promise<Folds> {
  const training = samples.filter(isForTraining);
  const trainWithout = async (left: string | null): Promise<Scorer> => {
    const kept = training.filter(({ network }) => network !== left);
    const scaledBy = trainingViews(kept.filter((sample) => !isCampus(sample)));
    return (await trainScorer(trainingViews(kept), { ...RECIPE, ...options, scaledBy })).scorer;
  };
  const without = new Map<string, Scorer>();
  for (const { network } of training) {
    if (network !== GENERATED && !without.has(network)) without.set(network, await trainWithout(network));
  }
  const full = await trainWithout(null);
  return { full, unseenBy: ({ network }) => without.get(network) ?? full };
}
