// The trained models, with their thresholds, on test captures that have been made worse.
import { formatPercent } from '../../shared/format.ts';
import { METRIC_LABELS, type LabTable } from '../../shared/lab.ts';
import { seededRandom } from '../model/random.ts';
import { withSpread } from './cells.ts';
import type { ModelEntrant } from './contest.ts';
import { deviation, metricsOf } from './metrics.ts';
import { modelRater, outcomesOf, scoresOf } from './outcomes.ts';
import { featureColumns, withFeatures, type Sample } from './sample.ts';
import { withoutColumns, type Fold } from './splits.ts';
import { onFolds, type Bench } from './trials.ts';

const LOST_SHARES = [0.1, 0.3, 0.5];
/** In each feature's standard deviation over the training part. */
const NOISE_LEVELS = [0.25, 1];

/** Reads a sample again, and loses this share of its packets at random. */
export type ReadLossy = (sample: Sample, share: number) => Promise<Sample>;

type Harm = (fold: Fold) => Promise<Sample[]>;

function loss(share: number, read: ReadLossy): Harm {
  const readings = new Map<string, Sample>();
  return async ({ test, pruned }) => {
    for (const sample of test) {
      if (!readings.has(sample.label.name)) readings.set(sample.label.name, await read(sample, share));
    }
    return test.map(({ label }) => withoutColumns(readings.get(label.name)!, pruned));
  };
}

const noise =
  (level: number): Harm =>
  async ({ training, test, seed }) => {
    const random = seededRandom(seed);
    const spreads = featureColumns(training).map(deviation);
    return test.map((sample) =>
      withFeatures(sample, (value, at) => value + level * spreads[at] * random.normals(1)[0]),
    );
  };

export async function robustnessTables(models: ModelEntrant[], bench: Bench, read: ReadLossy): Promise<LabTable[]> {
  const harms: [string, () => Harm][] = [
    [
      'Unharmed',
      () =>
        async ({ test }) =>
          test,
    ],
    ...LOST_SHARES.map((share): [string, () => Harm] => [`${formatPercent(share)} lost`, () => loss(share, read)]),
    ...NOISE_LEVELS.map((level): [string, () => Harm] => [`Noise ${level}`, () => noise(level)]),
  ];
  // By harm, seed and model.
  const results: ReturnType<typeof metricsOf>[][][] = [];
  for (const [index, [name, makeHarm]] of harms.entries()) {
    const harm = makeHarm();
    results[index] = await onFolds(
      bench,
      { stage: `Robustness: ${name}`, index, count: harms.length },
      async (fold) => {
        const harmed = await harm(fold);
        return models.map(({ trials }) => {
          const { scorer, threshold } = trials[bench.folds.indexOf(fold)];
          return metricsOf(scoresOf(outcomesOf(harmed, modelRater(scorer))), threshold);
        });
      },
    );
  }
  return (['auc', 'f1'] as const).map((metric) => ({
    id: 'robustness',
    title: `${METRIC_LABELS[metric]} with lost packets and noisy features`,
    note: "Only the test part is harmed. Packets are lost at random before flows are made. Noise is Gaussian, added to the nodes' features, in each one's standard deviation.",
    header: ['Model', ...harms.map(([name]) => name)],
    rows: models.map(({ label }, model) => [
      label,
      ...results.map((seeds) => withSpread(seeds.map((each) => each[model][metric]))),
    ]),
  }));
}
