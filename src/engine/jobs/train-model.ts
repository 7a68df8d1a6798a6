// Makes a site baseline from captures that the user knows to be good.
import { formatPercent, plural } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import type { FeatureSetName } from '../graph/features/index.ts';
import { architectureNamed } from '../model/architectures/index.ts';
import { DEFAULT_EPOCHS, type EpochLosses } from '../model/fit.ts';
import type { Scorer } from '../model/judge.ts';
import { checkNewName, resolveModel, saveModel } from '../model/library.ts';
import { readModel } from '../model/model-file.ts';
import type { Model, ModelCard } from '../model/model.ts';
import { SiteMemory } from '../model/site.ts';
import {
  FINE_TUNING_RATE,
  FLAGGED_SHARE,
  HEADROOM,
  HOST_FOLDS,
  heldOutScores,
  judgedScores,
  sizeOfData,
  thresholdFor,
  trainScorer,
  type TrainOptions,
} from '../model/train.ts';
import { readLessons } from './lessons.ts';

export interface TrainRequest {
  name: string;
  /** Each file or folder is one capture. */
  captures: string[];
  /** The model to fine-tune, by default the shipped one; null trains from nothing. */
  from?: string | null;
  /** These two apply only when training from nothing. */
  architecture?: string;
  featureSet?: FeatureSetName;
  seed?: number;
  epochs?: number;
  learningRate?: number;
  /** Epochs of layer-wise pre-training, when training from nothing. */
  pretrainEpochs?: number;
  replace?: boolean;
}

export interface TrainContext extends JobContext {
  onEpoch?: (losses: EpochLosses) => void;
}

/** Trains a model and puts it in the library. Nothing is stored if it fails or is cancelled. */
export async function trainModel(
  request: TrainRequest,
  context: TrainContext = {},
): Promise<{ model: Model; warnings: string[] }> {
  const { name, architecture = 'gct', seed = 1, epochs = DEFAULT_EPOCHS, replace } = request;
  checkNewName(name, replace);
  architectureNamed(architecture);
  const base = request.from === null ? undefined : (await readModel(resolveModel(request.from ?? null))).model;
  const featureSet = base?.featureSet ?? request.featureSet ?? 'behaviour';
  const memory = new SiteMemory(base?.site ?? null);
  const { captures, data, warnings } = await readLessons(request.captures, { featureSet, memory }, context);

  const learningRate = request.learningRate ?? (base && FINE_TUNING_RATE);
  const options = {
    architecture,
    featureSet,
    seed,
    epochs,
    learningRate,
    pretrainEpochs: request.pretrainEpochs,
    from: base,
    signal: context.signal,
  };
  const { scorer } = await trainScorer(captures, {
    ...options,
    onEpoch(losses) {
      context.onProgress?.({ stage: 'Training', done: losses.epoch, total: epochs, unit: 'epochs' });
      context.onEpoch?.(losses);
    },
  });
  const { threshold, note } = base
    ? keptThreshold(base, scorer, captures)
    : await heldOutThreshold(captures, options, context);
  const card: ModelCard = {
    created: new Date().toISOString(),
    seed,
    epochs,
    basedOn: base?.name ?? null,
    ...sizeOfData(captures),
    data,
    notes: [note, ...warnings],
  };
  const model = { ...scorer, name, threshold, card, site: memory.site };
  context.signal?.throwIfAborted();
  await saveModel(model, replace);
  return { model, warnings };
}

interface Calibration {
  threshold: number;
  note: string;
}

function keptThreshold(base: Model, scorer: Scorer, captures: HostViews[]): Calibration {
  const needed = HEADROOM * thresholdFor(judgedScores(scorer, captures), FLAGGED_SHARE);
  return needed > base.threshold
    ? {
        threshold: needed,
        note: `The threshold of "${base.name}" was raised to clear the scores of the known-good hosts.`,
      }
    : { threshold: base.threshold, note: `The threshold is that of "${base.name}".` };
}

async function heldOutThreshold(
  captures: HostViews[],
  options: TrainOptions,
  { onProgress }: JobContext,
): Promise<Calibration> {
  let done = 0;
  const total = HOST_FOLDS * (options.epochs ?? DEFAULT_EPOCHS);
  const onEpoch = (): void => onProgress?.({ stage: 'Setting the threshold', done: ++done, total, unit: 'epochs' });
  const scores = await heldOutScores(captures, { ...options, onEpoch });
  return {
    threshold: thresholdFor(scores, FLAGGED_SHARE),
    note: `At most ${formatPercent(FLAGGED_SHARE)} of ${plural(scores.length, 'host')} passed the threshold, each scored by a model trained without it.`,
  };
}
