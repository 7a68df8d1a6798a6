// Makes a site baseline from captures that the user knows to be good.
import { isAlert } from '../../shared/attack-types.ts';
import { InputError } from '../../shared/errors.ts';
import { formatPercent, plural } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import type { Settings } from '../../shared/settings.ts';
import { Scene } from '../findings/detector.ts';
import { loadOf } from '../findings/control/conversations.ts';
import { DETECTORS } from '../findings/detectors.ts';
import { runDetectors } from '../findings/findings.ts';
import { thresholdsWith } from '../findings/thresholds.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import { architectureNamed } from '../model/architectures/index.ts';
import { DEFAULT_EPOCHS, type EpochLosses } from '../model/fit.ts';
import type { Scorer } from '../model/judge.ts';
import { checkNewName, resolveModel, saveModel } from '../model/library.ts';
import { readModel } from '../model/model-file.ts';
import type { Model, ModelCard } from '../model/model.ts';
import { SiteMemory } from '../model/site.ts';
import {
  FLAGGED_SHARE,
  HOST_FOLDS,
  heldOutScores,
  judgedScores,
  sizeOfData,
  thresholdFor,
  trainScorer,
  type TrainOptions,
} from '../model/train.ts';
import { readPreferences } from '../store/preferences.ts';
import { readGraph } from './read-graph.ts';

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

/** Small steps, so that a few minutes of one site do not wipe out what other networks taught. */
const FINE_TUNING_RATE = 0.002;
/** The captures share this many windows. */
const WINDOW_BUDGET = 20_000;
/** A fine-tuned model's threshold stays this far above the scores of its known-good hosts. */
const HEADROOM = 1.2;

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
  const { settings } = await readPreferences();

  const lessons: Lesson[] = [];
  for (const path of request.captures) {
    lessons.push(
      await readLesson(
        path,
        { featureSet, settings, memory, windows: WINDOW_BUDGET / request.captures.length },
        context,
      ),
    );
  }
  const captures = lessons.map(({ views }) => views);
  const warnings = lessons.flatMap((lesson) => lesson.warnings);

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
    data: lessons.flatMap(({ data }) => data),
    notes: [note, ...warnings],
  };
  const model = { ...scorer, name, threshold, card, site: memory.site };
  context.signal?.throwIfAborted();
  await saveModel(model, replace);
  return { model, warnings };
}

interface Lesson {
  views: HostViews;
  data: ModelCard['data'];
  warnings: string[];
}

const ATTACKS_NAMED = 5;

/** An attack in a capture would be learnt as normal, so its sources and flows are left out. */
async function readLesson(
  path: string,
  {
    featureSet,
    settings,
    memory,
    windows,
  }: { featureSet: FeatureSetName; settings: Settings; memory: SiteMemory; windows: number },
  { signal, onProgress }: JobContext,
): Promise<Lesson> {
  const { localNetworks, gateways } = settings;
  const { graph, reading } = await readGraph([path], { hash: true, localNetworks, gateways, signal, onProgress });
  if (reading.unreadable) throw new InputError(`${path}: ${reading.unreadable}`);
  const scene = new Scene(graph, thresholdsWith(settings.thresholds));
  runDetectors(scene, DETECTORS);
  const attacks = scene.detections.filter(isAlert);

  const attackers = new Set(attacks.flatMap(({ sources }) => sources));
  const views = FEATURE_SETS[featureSet].extract(graph, windows);
  views.host.forEach((host, node) => {
    if (attackers.has(host)) views.judged[node] = 0;
  });
  const isLeftOut = new Uint8Array(graph.traffic.flows.count);
  for (const { flows } of attacks) for (const flow of flows) isLeftOut[flow] = 1;
  memory.learn(graph, isLeftOut);
  const parties = memory.recognise(graph);
  for (const conversation of scene.conversations) {
    if (!conversation.flows.some((flow) => isLeftOut[flow]))
      memory.learnLoad(parties, conversation, loadOf(graph, conversation));
  }

  const warnings = attacks
    .slice(0, ATTACKS_NAMED)
    .map(({ title }) => `${path} seems to hold an attack, whose source was left out of training: ${title}.`);
  if (attacks.length > ATTACKS_NAMED)
    warnings.push(`${path} seems to hold ${plural(attacks.length - ATTACKS_NAMED, 'more attack')}, also left out.`);
  const data = reading.capture.files.map(({ name, sha256 }) => ({ name, sha256, credit: null, licence: null }));
  return { views, data, warnings };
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
