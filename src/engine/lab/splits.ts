// Training, validation and test parts. A capture, or a network, is never divided, and no file is in two of them.
import { z } from 'zod';
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { SPLITS, type LabOptions, type Split, type SplitName } from '../../shared/lab.ts';
import type { FeatureSetName } from '../graph/features/index.ts';
import { seededRandom } from '../model/random.ts';
import { formatSchema } from '../store/json-file.ts';
import { readGivenFile } from './given-file.ts';
import { sum } from './metrics.ts';
import { prunableColumns } from './prune.ts';
import { isBenign, withFeatures, type Sample } from './sample.ts';

export type Parts = Record<SplitName, Sample[]>;

/** A split with its captures. */
export interface Fold extends Parts {
  seed: number;
  featureSet: FeatureSetName;
  pruned: Set<number>;
}

/** Models learn from benign captures alone, so an attack in the training part would be wasted. */
const SHARES = { benign: [0.6, 0.2, 0.2], attacked: [0, 1 / 3, 2 / 3] };

type Splittable = Pick<Sample, 'label' | 'hashes'>;

/** Deals out the benign groups, then the others type by type, each to the part that is furthest below its share. */
export function drawSplit(samples: Splittable[], seed: number, splitBy: LabOptions['splitBy']): Split {
  const random = seededRandom(seed);
  const inOrder = samples.toSorted((a, b) => (a.label.name < b.label.name ? -1 : 1));
  const groups = [
    ...Map.groupBy(inOrder, (each) => (splitBy === 'network' ? each.label.network : each.hashes.join())).values(),
  ]
    .map((members) => ({
      members,
      draw: random.uniform(),
      type: members.flatMap(({ label }) => label.attacks)[0]?.type,
    }))
    .sort((a, b) => (a.type ?? '').localeCompare(b.type ?? '') || a.draw - b.draw);

  const split: Split = { seed, training: [], validation: [], test: [] };
  for (const [stratum, shares] of Object.entries(SHARES)) {
    const own = groups.filter(({ type }) => (type === undefined) === (stratum === 'benign'));
    const open = [...shares.keys()].filter((part) => shares[part] > 0);
    if (own.length < open.length) {
      throw new InputError(
        `The labels hold ${plural(own.length, `distinct ${stratum} ${splitBy}`)}. A split takes at least three benign ones and two with attacks.`,
      );
    }
    const dealt = shares.map(() => 0);
    for (const { members } of own) {
      const empty = open.filter((part) => dealt[part] === 0);
      const lack = (part: number): number => shares[part] * (sum(dealt) + members.length) - dealt[part];
      const [part] = (empty.length > 0 ? empty : open).toSorted((a, b) => lack(b) - lack(a));
      dealt[part] += members.length;
      split[SPLITS[part]].push(...members.map(({ label }) => label.name));
    }
  }
  return split;
}

const names = z.array(z.string());
const savedSchema = z.object({
  format: formatSchema,
  splits: z
    .array(z.object({ seed: z.int().min(0), training: names, validation: names, test: names }))
    .min(1)
    .max(100),
});

/** From an evaluation's JSON or an export's splits.json. */
export const readSplits = (path: string): Split[] => readGivenFile(path, savedSchema).splits;

/** Checks a split, which may have been edited, and prunes by what its training part shows. */
export function foldOf(samples: Sample[], split: Split, prune: boolean): Fold {
  const refuse = (problem: string): never => {
    throw new InputError(`The split of seed ${split.seed} ${problem}.`);
  };
  const byName = new Map(samples.map((sample) => [sample.label.name, sample]));
  const partOfFile = new Map<string, SplitName>();
  const [training, validation, test] = SPLITS.map((part) =>
    split[part].map((name) => {
      const sample = byName.get(name) ?? refuse(`names ${name}, which the labels do not`);
      for (const hash of sample.hashes) {
        if ((partOfFile.get(hash) ?? part) !== part) refuse(`has the capture ${name}, or a file of it, in two parts`);
        partOfFile.set(hash, part);
      }
      return sample;
    }),
  );
  const repeated = SPLITS.flatMap((part) => split[part].filter((name, at) => split[part].indexOf(name) < at));
  if (repeated.length > 0) refuse(`names ${repeated[0]} twice`);
  if (training.length === 0 || !training.every(isBenign)) refuse('must train on benign captures, and on no others');
  for (const [part, own] of Object.entries({ validation, test })) {
    if (own.every(isBenign)) refuse(`has no attack in its ${part} part`);
    if (own.every(({ bystanders }) => bystanders.length === 0))
      refuse(`has no normal host in its ${part} part. Name more bystanders, or add benign captures`);
  }
  const pruned = prune ? prunableColumns(training) : new Set<number>();
  const fold = { seed: split.seed, featureSet: training[0].featureSet, pruned, training, validation, test };
  return mapFold(fold, (sample) => withoutColumns(sample, pruned));
}

/** A pruned feature reads as zero, so that every model keeps its shape. */
export const withoutColumns = (sample: Sample, pruned: Set<number>): Sample =>
  pruned.size === 0 ? sample : withFeatures(sample, (value, column) => (pruned.has(column) ? 0 : value));

export const mapFold = (fold: Fold, change: (sample: Sample) => Sample): Fold => ({
  ...fold,
  training: fold.training.map(change),
  validation: fold.validation.map(change),
  test: fold.test.map(change),
});
