// One model on one split: trained on the first part, tuned and calibrated on the second, measured on the third.
import type { JobContext } from '../../shared/job.ts';
import type { Metrics } from '../../shared/lab.ts';
import { DivergenceError, type EpochLosses } from '../model/fit.ts';
import { judge, type Scorer } from '../model/judge.ts';
import { trainScorer, type TrainOptions } from '../model/train.ts';
import { auc, mean, metricsOf, quantile } from './metrics.ts';
import { modelRater, outcomesOf, scoresOf, type Outcome, type Rater } from './outcomes.ts';
import { isBenign, type Sample } from './sample.ts';
import type { Fold } from './splits.ts';

/** Every model gets these tries, and no other tuning. */
export const LEARNING_RATES = [0.003, 0.01, 0.03];

export interface Bench extends JobContext {
  folds: Fold[];
  epochs: number;
  percentile: number;
}

export type Recipe = Omit<TrainOptions, 'seed'>;

export interface Trial {
  threshold: number;
  outcomes: Outcome[];
  metrics: Metrics;
}

export interface Training {
  scorer: Scorer;
  history: EpochLosses[];
  learningRate?: number;
  seconds: number;
}

/** By the clock, a model would rank lower for whatever else the machine did meanwhile. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function trialOf(rate: Rater, { validation, test }: Fold, percentile: number): Trial {
  const threshold = quantile(scoresOf(outcomesOf(validation, rate)).bystanders, percentile / 100);
  const outcomes = outcomesOf(test, rate);
  return { threshold, outcomes, metrics: metricsOf(scoresOf(outcomes), threshold) };
}

export async function train(
  recipe: Recipe,
  { training, seed, featureSet }: Fold,
  { epochs, signal }: Bench,
): Promise<Training> {
  const start = cpuSeconds();
  const captures = training.map(({ views }) => views);
  const trained = await trainScorer(captures, { epochs, featureSet, ...recipe, seed, signal });
  return { ...trained, learningRate: recipe.learningRate, seconds: cpuSeconds() - start };
}

/** Null for a run that diverges, which is a result where rates are being tried. */
export async function tryTraining(recipe: Recipe, fold: Fold, bench: Bench): Promise<Training | null> {
  try {
    return await train(recipe, fold, bench);
  } catch (error) {
    if (error instanceof DivergenceError) return null;
    throw error;
  }
}

/** The try with the best AUC on the validation part; among equals, the one with the least error there. */
export async function tune(architecture: string, fold: Fold, bench: Bench): Promise<Training> {
  const tries: { training: Training; auc: number; loss: number }[] = [];
  for (const learningRate of LEARNING_RATES) {
    const training = await tryTraining({ architecture, learningRate }, fold, bench);
    if (!training) continue;
    const outcomes = outcomesOf(fold.validation, modelRater(training.scorer));
    tries.push({ training, auc: auc(scoresOf(outcomes)), loss: mean(benignErrors(training.scorer, fold.validation)) });
  }
  if (tries.length === 0) throw new DivergenceError(`Training ${architecture} diverged at every learning rate.`);
  return tries.sort((a, b) => b.auc - a.auc || a.loss - b.loss)[0].training;
}

/** The mean squared error of each judged node in the benign captures. */
export function benignErrors(scorer: Scorer, samples: Sample[]): number[] {
  return samples.filter(isBenign).flatMap(({ views }) => {
    const { scaled, inference } = judge(scorer, views);
    const errors = Array.from(views.judged, () => 0);
    scaled.features.forEach((value, at) => {
      errors[Math.floor(at / scaled.width)] += (value - inference.expected[at]) ** 2 / scaled.width;
    });
    return errors.filter((_, node) => views.judged[node]);
  });
}

/** Runs `work` on each fold in turn, and reports it as one of `count` equal stages. */
export async function onFolds<Result>(
  { folds, onProgress, signal }: Bench,
  { stage, index, count }: { stage: string; index: number; count: number },
  work: (fold: Fold) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [at, fold] of folds.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ stage, done: index * folds.length + at, total: count * folds.length, unit: 'steps' });
    results.push(await work(fold));
  }
  return results;
}
