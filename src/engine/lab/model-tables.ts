// The paper's Tables 7 to 14, which compare the models.
import { ATTACK_TYPE_LABELS, ATTACK_TYPES } from '../../shared/attack-types.ts';
import { formatBytes, formatCount, formatNumber, formatPercent } from '../../shared/format.ts';
import { METRIC_LABELS, METRICS, SPLITS, type LabTable } from '../../shared/lab.ts';
import { signed, withSpread } from './cells.ts';
import { gapsIn, valuesOf, type Entrant, type ModelEntrant, type ModelTrial } from './contest.ts';
import { countOver, deviation, mean, quantile, sum } from './metrics.ts';
import { scoresOf } from './outcomes.ts';
import { LEARNING_RATES, type Trial } from './trials.ts';

type Measure<Each> = (trial: Each) => number;

const meanOf = <Each extends Trial>({ trials }: Entrant<Each>, measure: Measure<Each>): number =>
  mean(trials.map(measure));

/** A row for each entrant, with the mean and spread of each measure over the seeds. */
function measured<Each extends Trial>(
  entrants: Entrant<Each>[],
  measures: Record<string, Measure<Each>>,
  decimals: number,
): Pick<LabTable, 'header' | 'rows'> {
  return {
    header: ['Model', ...Object.keys(measures)],
    rows: entrants.map(({ label, trials }) => [
      label,
      ...Object.values(measures).map((measure) => withSpread(trials.map(measure), decimals)),
    ]),
  };
}

const caught: Measure<Trial> = ({ outcomes, threshold }) => countOver(scoresOf(outcomes).attacks, threshold);
const falseAlarms: Measure<Trial> = ({ outcomes, threshold }) => countOver(scoresOf(outcomes).bystanders, threshold);
const missed: Measure<Trial> = (trial) => scoresOf(trial.outcomes).attacks.length - caught(trial);
const gap: Measure<ModelTrial> = ({ errors }) => mean(errors.test) - mean(errors.training);
const robustness: Measure<ModelTrial> = ({ errors }) => Math.min(1, mean(errors.training) / mean(errors.test) || 0);

/** The first epoch by which the reconstruction error has made nine tenths of its fall. */
const settlesAt: Measure<ModelTrial> = ({ history }) => {
  const losses = history.map(({ terms }) => terms.reconstruction);
  const least = quantile(losses, 0);
  return 1 + losses.findIndex((loss) => loss <= least + (losses[0] - least) / 10);
};

function detection(entrants: Entrant[], percentile: number): LabTable {
  const gct = entrants.find(({ name }) => name === 'gct');
  return {
    id: '7',
    title: 'Detection',
    note: `Mean ± standard deviation over the seeds, on the test part. The threshold is percentile ${percentile} of the validation part's normal hosts. Sensitivity is recall.`,
    header: ['Model', ...METRICS.map((metric) => METRIC_LABELS[metric]), ...(gct ? ["AUC minus GCT's"] : [])],
    rows: entrants.map(({ label, trials }) => [
      label,
      ...METRICS.map((metric) => withSpread(valuesOf(trials, metric))),
      ...(gct ? [trials === gct.trials ? '' : signed(withSpread(gapsIn('auc', trials, gct.trials)))] : []),
    ]),
  };
}

function cost(models: ModelEntrant[]): LabTable {
  return {
    id: '10',
    title: 'Cost',
    note: `Each model tries the learning rates ${LEARNING_RATES.join(', ')} on each seed and keeps the best on the validation part; the times are that run's, in processor time. Memory is the peak held in tensors while training.`,
    header: [
      'Model',
      'Settles in epoch',
      'Training (s)',
      'Scoring a capture (ms)',
      'Memory',
      'Parameters',
      'Rates kept',
    ],
    rows: models.map(({ label, trials, peakBytes }) => [
      label,
      withSpread(trials.map(settlesAt), 0),
      withSpread(
        trials.map(({ seconds }) => seconds),
        2,
      ),
      withSpread(
        trials.map(({ milliseconds }) => milliseconds),
        1,
      ),
      formatBytes(peakBytes),
      formatCount(sum(Object.values(trials[0].scorer.network.weights).map(({ length }) => length))),
      trials.map(({ learningRate }) => learningRate).join(', '),
    ]),
  };
}

function ranking(models: ModelEntrant[]): LabTable {
  const secondsOf = (model: ModelEntrant): number => meanOf(model, ({ seconds }) => seconds);
  const fastest = Math.min(...models.map(secondsOf));
  const ranked = models.map((model) => {
    const [f1, auc] = [mean(valuesOf(model.trials, 'f1')), mean(valuesOf(model.trials, 'auc'))];
    const [speed, robust] = [fastest / secondsOf(model), meanOf(model, robustness)];
    const cells = [model.label, f1.toFixed(3), auc.toFixed(3), (10 * speed).toFixed(1), (10 * robust).toFixed(1)];
    return { cells, overall: 10 * (0.35 * (f1 + auc) + 0.15 * (speed + robust)) };
  });
  return {
    id: '12',
    title: 'Weighted ranking',
    note: "The paper's weights: 35% each for F1 and AUC, 15% each for speed and robustness, which it does not define. Here speed is the fastest training time over the model's, and robustness its training loss over its test loss, both out of 10.",
    header: ['Model', 'F1', 'AUC', 'Speed', 'Robustness', 'Overall', 'Rank'],
    rows: ranked
      .sort((a, b) => b.overall - a.overall)
      .map(({ cells, overall }, at) => [...cells, overall.toFixed(2), String(at + 1)]),
  };
}

function byType(entrants: Entrant[]): LabTable {
  const hitsOf = ({ trials }: Entrant, type: string): number[] =>
    trials.flatMap(({ outcomes, threshold }) =>
      outcomes.filter(({ attack }) => attack === type).map(({ score }) => Number(score > threshold)),
    );
  const types = ATTACK_TYPES.filter((type) => hitsOf(entrants[0], type).length > 0);
  return {
    id: '13',
    title: 'Detection by attack type',
    note: "The share flagged, over all seeds' test parts; an attack counts once for each seed that tests it.",
    header: [
      'Model',
      ...types.map((type) => `${ATTACK_TYPE_LABELS[type]} (${hitsOf(entrants[0], type).length})`),
      'Mean',
    ],
    rows: entrants.map((entrant) => {
      const shares = types.map((type) => mean(hitsOf(entrant, type)));
      return [entrant.label, ...[...shares, mean(shares)].map(formatPercent)];
    }),
  };
}

function bestForEachNeed(models: ModelEntrant[]): LabTable {
  const auc: Measure<Trial> = ({ metrics }) => metrics.auc;
  const need = (name: string, sign: number, valueOf: (model: ModelEntrant) => number, among = models): string[][] => {
    const cells = among
      .toSorted((a, b) => sign * (valueOf(b) - valueOf(a)))
      .slice(0, 2)
      .flatMap((model) => [model.label, formatNumber(valueOf(model))]);
    return cells.length > 0 ? [[name, ...cells, '', ''].slice(0, 5)] : [];
  };
  const [most, least] = [1, -1];
  const repeated = models.filter(({ trials }) => trials.length > 1);
  const graphModels = models.filter(({ name }) => /^gc[nt]/.test(name));
  return {
    id: '14',
    title: 'The best model for each need',
    note: 'By the mean alone. Table 7 shows whether a lead is larger than the spread.',
    header: ['Need', 'Best', 'Its value', 'Runner-up', 'Its value'],
    rows: [
      ...need('Highest AUC', most, (model) => meanOf(model, auc)),
      ...need('Highest accuracy', most, (model) => meanOf(model, ({ metrics }) => metrics.accuracy)),
      ...need('Fastest scoring (ms)', least, (model) => meanOf(model, ({ milliseconds }) => milliseconds)),
      ...need('Steadiest AUC over seeds', least, ({ trials }) => deviation(trials.map(auc)), repeated),
      ...need('Fewest false positives', least, (model) => meanOf(model, falseAlarms)),
      ...need('Fewest false negatives', least, (model) => meanOf(model, missed)),
      ...need('Least overfitting (gap)', least, (model) => meanOf(model, gap)),
      ...need('Least memory (MB)', least, ({ peakBytes }) => peakBytes / 1e6),
      ...need('Reads the graph (AUC)', most, (model) => meanOf(model, auc), graphModels),
    ],
  };
}

export function modelTables(models: ModelEntrant[], baselines: Entrant[], percentile: number): LabTable[] {
  const everyone: Entrant[] = [...models, ...baselines];
  const errorAt =
    (share: number): Measure<ModelTrial> =>
    ({ errors }) =>
      quantile(errors.test, share) ?? NaN;
  const errorStatistics: Record<string, Measure<ModelTrial>> = {
    Mean: ({ errors }) => mean(errors.test),
    Deviation: ({ errors }) => deviation(errors.test),
    Least: errorAt(0),
    Most: errorAt(1),
    '90th percentile': errorAt(0.9),
    'Interquartile range': (trial) => errorAt(0.75)(trial) - errorAt(0.25)(trial),
  };
  const counts: Record<string, Measure<Trial>> = {
    Tested: ({ outcomes }) => outcomes.length,
    Flagged: (trial) => caught(trial) + falseAlarms(trial),
    'Attacks caught': caught,
    'False positives': falseAlarms,
    'False negatives': missed,
  };
  const [Training, Validation, Test] = SPLITS.map(
    (part): Measure<ModelTrial> =>
      ({ errors }) =>
        mean(errors[part]),
  );
  return [
    detection(everyone, percentile),
    {
      id: '8',
      title: 'Reconstruction error',
      note: "Mean squared error of the scaled features, for each judged view in the test part's benign captures.",
      ...measured(models, errorStatistics, 3),
    },
    { id: '9', title: 'Detections and mistakes', note: 'Hosts in one test part.', ...measured(everyone, counts, 1) },
    cost(models),
    {
      id: '11',
      title: 'Loss in each part',
      note: 'Mean squared error on benign captures. The gap is the test loss minus the training loss.',
      ...measured(models, { Training, Validation, Test, Gap: gap }, 3),
    },
    ranking(models),
    byType(everyone),
    bestForEachNeed(models),
  ];
}
