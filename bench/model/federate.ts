// Compares a model federated over three groups of the benign captures with one trained on all, both from random weights.
//   npm run model:federate -- LABELS.json
import { auc, recallAt2Percent } from '../../src/engine/lab/metrics.ts';
import { mergeSurveys, mergeUpdates } from '../../src/engine/model/federation/merge.ts';
import { surveyOf, updateOf, type Update } from '../../src/engine/model/federation/update.ts';
import type { Model } from '../../src/engine/model/model.ts';
import { trainScorer } from '../../src/engine/model/train.ts';
import type { Scorer } from '../../src/engine/model/judge.ts';
import { GENERATED, isForTraining, readAllSamples } from './corpus.ts';
import { scoreSamples, shareOver, summary, table } from './figures.ts';

const SEEDS = [1, 2, 3];
const ROUNDS = 5;
/** Sites as unlike as real ones. Any other network is with the phones and computers. */
const GROUPS: Record<string, string> = {
  smarthome: 'homes',
  mudscope: 'homes',
  ct: 'plants',
  iti: 'plants',
  plant1: 'plants',
};

const real = (await readAllSamples(process.argv[2])).filter(({ network }) => network !== GENERATED);
const benign = real.filter(isForTraining);
const sites = [...Map.groupBy(benign, ({ network }) => GROUPS[network] ?? 'phones and computers')].map(
  ([site, samples]) => ({ site, captures: samples.map(({ views }) => views) }),
);

async function federate(seed: number): Promise<Model> {
  let model = mergeSurveys(
    'fleet',
    sites.map(({ site, captures }) => surveyOf(site, captures)),
    seed,
  );
  for (let round = 1; round <= ROUNDS + 1; round++) {
    const updates: Update[] = [];
    const epochs = round > ROUNDS ? 0 : undefined;
    for (const { site, captures } of sites) updates.push(await updateOf(site, model, captures, { seed, epochs }));
    model = mergeUpdates('fleet', model, updates);
  }
  return model;
}

const alone =
  (captures: (typeof sites)[number]['captures']) =>
  async (seed: number): Promise<Scorer> =>
    (await trainScorer(captures, { seed })).scorer;
const trainers: [string, (seed: number) => Promise<Scorer | Model>][] = [
  ['Trained on all', alone(benign.map(({ views }) => views))],
  [`Federated, ${ROUNDS} rounds`, federate],
  ...sites.map(({ site, captures }): (typeof trainers)[number] => [`Only ${site}`, alone(captures)]),
];
const rows: string[][] = [];
for (const [name, train] of trainers) {
  const runs: number[][] = [];
  for (const seed of SEEDS) {
    const model = await train(seed);
    const scores = scoreSamples(real, () => model);
    const flagged =
      'threshold' in model ? [scores.attacks, scores.bystanders].map((each) => shareOver(each, model.threshold)) : [];
    runs.push([auc(scores), recallAt2Percent(scores), ...flagged]);
  }
  rows.push([
    name,
    ...[0, 1, 2, 3].map((column) => (column in runs[0] ? summary(runs.map((run) => run[column])) : '')),
  ]);
}
console.log(table(['Model', 'AUC', 'Recall', 'Attacks flagged', 'Bystanders flagged'], rows));
