// Every model and baseline on the same splits.
import { METRIC_LABELS, METRICS, type Metrics, type ModelResult, type SplitName } from '../../shared/lab.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { architectureNamed } from '../model/architectures/index.ts';
import { judge } from '../model/judge.ts';
import { peakTensorBytes } from '../model/tensor-memory.ts';
import { BASELINES } from './baselines.ts';
import { curvesOf, deviation, mean } from './metrics.ts';
import { modelRater, pictureOf, scoresOf } from './outcomes.ts';
import {
  benignErrors,
  cpuSeconds,
  onFolds,
  train,
  trialOf,
  tune,
  type Bench,
  type Training,
  type Trial,
} from './trials.ts';

export interface Entrant<Each extends Trial = Trial> {
  name: string;
  label: string;
  /** One for each seed. */
  trials: Each[];
}

export interface ModelTrial extends Trial, Training {
  errors: Record<SplitName, number[]>;
  /** To score one test capture. */
  milliseconds: number;
}

export interface ModelEntrant extends Entrant<ModelTrial> {
  peakBytes: number;
}

export async function enterModels(architectures: string[], bench: Bench): Promise<ModelEntrant[]> {
  const entrants: ModelEntrant[] = [];
  for (const [index, name] of architectures.entries()) {
    const { label } = architectureNamed(name);
    // This also warms the code up, before any run is timed.
    const peakBytes = await peakTensorBytes(() => train({ architecture: name, epochs: 1 }, bench.folds[0], bench));
    const stage = { stage: `Training: ${label}`, index, count: architectures.length };
    const trials = await onFolds(bench, stage, async (fold) => {
      const training = await tune(name, fold, bench);
      const { scorer } = training;
      const start = cpuSeconds();
      for (const { views } of fold.test) judge(scorer, views);
      const milliseconds = (1000 * (cpuSeconds() - start)) / fold.test.length;
      const errors = {
        training: benignErrors(scorer, fold.training),
        validation: benignErrors(scorer, fold.validation),
        test: benignErrors(scorer, fold.test),
      };
      return { ...training, ...trialOf(modelRater(scorer), fold, bench.percentile), errors, milliseconds };
    });
    entrants.push({ name, label, trials, peakBytes });
  }
  return entrants;
}

export function enterBaselines({ folds, percentile }: Bench): Entrant[] {
  return Object.entries(BASELINES).map(([name, { label, learn }]) => ({
    name,
    label,
    trials: folds.map((fold) =>
      trialOf(
        learn(
          fold.training.map(({ views }) => views),
          FEATURE_SETS[fold.featureSet],
        ),
        fold,
        percentile,
      ),
    ),
  }));
}

export const valuesOf = (trials: Trial[], metric: keyof Metrics): number[] =>
  trials.map(({ metrics }) => metrics[metric]);

/** Seed by seed, how far one metric lies above another. */
export const gapsIn = (metric: keyof Metrics, trials: Trial[], reference: Trial[]): number[] =>
  trials.map(({ metrics }, seed) => metrics[metric] - reference[seed].metrics[metric]);

export function resultOf({ name, label, trials }: Entrant): ModelResult {
  const overSeeds = (combine: (values: number[]) => number): Metrics =>
    Object.fromEntries(METRICS.map((metric) => [metric, combine(valuesOf(trials, metric))])) as Metrics;
  const curves = trials.map(({ outcomes }) => curvesOf(scoresOf(outcomes)));
  const meanCurve = (which: 'roc' | 'precisionRecall'): number[] =>
    curves[0][which].map((_, at) => Number(mean(curves.map((each) => each[which][at])).toFixed(4)));
  return {
    name,
    label,
    ...overSeeds(mean),
    spread: overSeeds(deviation),
    roc: meanCurve('roc'),
    precisionRecall: meanCurve('precisionRecall'),
    picture: pictureOf(trials[0].outcomes, trials[0].threshold),
  };
}

/** A lead counts as clear when it is larger than its own spread over at least three seeds. */
function leaderIn(metric: 'auc' | 'f1', entrants: Entrant[]): string {
  const meanOf = ({ trials }: Entrant): number => mean(valuesOf(trials, metric));
  const [best, ...others] = entrants.toSorted((a, b) => meanOf(b) - meanOf(a));
  const gct = others.find(({ name }) => name === 'gct');
  const against = gct ? `, against GCT's ${meanOf(gct).toFixed(3)}` : '';
  const lead = `Highest mean ${METRIC_LABELS[metric]}: ${best.label}, ${meanOf(best).toFixed(3)}${against}`;
  if (best.trials.length < 3) return `${lead}.`;
  const clear = others.filter(({ trials }) => {
    const gaps = gapsIn(metric, best.trials, trials);
    return mean(gaps) > deviation(gaps);
  });
  return `${lead}; its lead exceeds the spread between seeds for ${clear.length} of the ${others.length} others.`;
}

export function verdictOn(entrants: Entrant[]): string {
  const caveat = entrants[0].trials.length < 3 ? ' With fewer than three seeds, any lead may be chance.' : '';
  return `${leaderIn('auc', entrants)} ${leaderIn('f1', entrants)}${caveat}`;
}
