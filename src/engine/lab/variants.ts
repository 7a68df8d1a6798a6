// The paper's section 9: GCT with one thing changed at a time.
import { METRIC_LABELS, type LabTable } from '../../shared/lab.ts';
import { gct } from '../model/architectures/gct.ts';
import { signed, withSpread } from './cells.ts';
import { gapsIn, valuesOf, type Entrant } from './contest.ts';
import { mistakesByDistance } from './mistakes.ts';
import { modelRater } from './outcomes.ts';
import { withFeatureSet } from './sample.ts';
import { mapFold } from './splits.ts';
import { onFolds, trialOf, tryTraining, type Bench, type Recipe } from './trials.ts';

const SHOWN = ['auc', 'f1', 'recallAt2Percent'] as const;

const sweep = (label: string, setting: string, values: number[]): [string, Recipe][] =>
  values.map((value) => [`${label} ${value} (from ${gct.defaults[setting]})`, { settings: { [setting]: value } }]);

const VARIANTS: Record<'sweeps' | 'ablations', [label: string, recipe: Recipe][]> = {
  sweeps: [
    ...[0.001, 0.1].map((learningRate): [string, Recipe] => [`Learning rate ${learningRate}`, { learningRate }]),
    ...sweep('Temperature', 'temperature', [0.1, 2]),
    ...sweep('Contrastive weight', 'contrastiveWeight', [0.01, 1]),
    ...sweep('Variational weight', 'variationalWeight', [0.001, 1]),
    ...sweep('Community weight', 'communityWeight', [0, 0.5]),
    ...sweep('Heads', 'heads', [1, 8]),
    ...sweep('Latent size', 'latent', [4, 32]),
  ],
  ablations: [
    ['Without attention', { architecture: 'gct-uniform' }],
    ['Without the contrastive loss', { settings: { contrastiveWeight: 0 } }],
    ['Without the variational term', { settings: { variationalWeight: 0 } }],
    ['Without the graph and its losses', { architecture: 'plain' }],
    ["With only the paper's four features", { featureSet: 'paper' }],
    ['Without training', { epochs: 0 }],
    ['With layer-wise pre-training', { pretrainEpochs: 50 }],
  ],
};

/** The first is GCT as it is, and all are untuned. One that diverges on any seed has no trials. */
async function enterVariants(variants: [string, Recipe][], bench: Bench): Promise<Entrant[]> {
  const entrants: Entrant[] = [];
  for (const [index, [label, recipe]] of variants.entries()) {
    const { featureSet } = recipe;
    const trials = await onFolds(bench, { stage: label, index, count: variants.length }, async (whole) => {
      const fold = featureSet ? mapFold(whole, (sample) => withFeatureSet(sample, featureSet)) : whole;
      const training = await tryTraining(recipe, fold, bench);
      return training && trialOf(modelRater(training.scorer), fold, bench.percentile);
    });
    entrants.push({ name: label, label, trials: trials.every((trial) => trial !== null) ? trials : [] });
  }
  return entrants;
}

export async function variantTables(study: keyof typeof VARIANTS, bench: Bench): Promise<LabTable[]> {
  const changes = VARIANTS[study].filter(([, { featureSet }]) => featureSet !== bench.folds[0].featureSet);
  const entrants = await enterVariants([['GCT as it is', {}], ...changes], bench);
  const [reference] = entrants;
  const table = {
    id: study,
    title: study === 'sweeps' ? 'Sweeps' : 'Ablations',
    note: 'One change at a time, on the same splits and seeds, at the default learning rate unless that is the change.',
    header: ['Change', ...SHOWN.map((metric) => METRIC_LABELS[metric]), 'Change in AUC'],
    rows: entrants.map(({ label, trials }) => [
      label,
      ...SHOWN.map((metric) => (trials.length > 0 ? withSpread(valuesOf(trials, metric)) : 'diverged')),
      trials !== reference.trials && trials.length * reference.trials.length > 0
        ? signed(withSpread(gapsIn('auc', trials, reference.trials)))
        : '',
    ]),
  };
  const finished = entrants.filter(({ trials }) => trials.length > 0);
  return study === 'sweeps' ? [table] : [table, mistakesByDistance(finished, study)];
}
