// From benign captures to a scorer and its threshold.
import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { joinBatches, type GraphBatch } from '../graph/features/batch.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import { inflation } from './corrupt.ts';
import { fit, type EpochLosses, type FitOptions } from './fit.ts';
import { judge, type Scorer } from './judge.ts';
import { fitScaler, scaleBatch } from './scaler.ts';

export interface TrainOptions extends Omit<FitOptions, 'start' | 'nodeWeights' | 'corrupt'> {
  architecture?: string;
  featureSet?: FeatureSetName;
  /** Fine-tunes this scorer, whose architecture, settings, features and scaler are kept. */
  from?: Scorer;
  /** The captures that set the features' scales, if not all of them. */
  scaledBy?: HostViews[];
}

/** A threshold flags this share of benign hosts that the model has not seen. */
export const FLAGGED_SHARE = 0.02;
export const HOST_FOLDS = 3;
/** Small steps, so that a few minutes of one site do not wipe out what other networks taught. */
export const FINE_TUNING_RATE = 0.002;
/** A threshold stays this far above the scores of hosts that the model was trained on. */
export const HEADROOM = 1.2;
/** Letting the weights settle makes scores depend less on the seed. */
const COOLDOWN = 0.3;
/** Training holds about 5 kB for each edge. */
export const MOST_EDGES = 500_000;

/** The captures as one batch, and each node's part in the loss. */
export function trainingSet(captures: HostViews[]): { batch: GraphBatch; nodeWeights: Float32Array } {
  if (!captures.some(({ judged }) => judged.includes(1))) {
    throw new InputError('No host in these captures starts enough traffic to learn from.');
  }
  const batch = joinBatches(captures.map((views) => views.batch));
  if (batch.source.length > MOST_EDGES) {
    throw new InputError(
      `These captures make a graph of over ${formatCount(MOST_EDGES)} edges, the limit for one training. Train on a part, then fine-tune on the rest.`,
    );
  }
  const nodeWeights = Float32Array.from(captures.flatMap(weighNodes));
  return { batch, nodeWeights };
}

/** Trains on captures that are taken to be benign. */
export async function trainScorer(
  captures: HostViews[],
  options: TrainOptions,
): Promise<{ scorer: Scorer; history: EpochLosses[] }> {
  const { from } = options;
  const featureSet = from?.featureSet ?? options.featureSet ?? 'behaviour';
  const set = FEATURE_SETS[featureSet];
  const { batch, nodeWeights } = trainingSet(captures);
  const scaled = options.scaledBy ? trainingSet(options.scaledBy) : { batch, nodeWeights };
  const scaler = from?.scaler ?? fitScaler(scaled.batch, set.scaling, scaled.nodeWeights);
  const { network, history } = await fit(
    from?.network.architecture ?? options.architecture ?? 'gct',
    scaleBatch(batch, scaler),
    {
      cooldown: COOLDOWN,
      ...options,
      settings: from?.network.settings ?? options.settings,
      start: from?.network.weights,
      nodeWeights,
      corrupt: set.errors === 'excess' ? inflation(set, scaler) : undefined,
    },
  );
  return { scorer: { featureSet, network, scaler }, history };
}

/** A host with many windows counts for more than one with few, but not in proportion. */
function weighNodes({ host, judged, wholeNode }: HostViews): number[] {
  const views = new Uint32Array(wholeNode.length);
  for (const each of host) views[each]++;
  return Array.from(host, (each, node) => judged[node] * (wholeNode[each] === node ? 1 : 1 / Math.sqrt(views[each])));
}

/** The scores of the hosts that a scorer judges. */
export function judgedScores(scorer: Scorer, captures: HostViews[]): number[] {
  return captures.flatMap((views) => {
    const { hostScores, peakNode } = judge(scorer, views);
    return [...hostScores.filter((_, host) => peakNode[host] >= 0)];
  });
}

/** The lowest of the scores that at most `share` of them exceed. */
export function thresholdFor(scores: number[], share: number): number {
  return scores.toSorted((a, b) => b - a)[Math.floor(scores.length * share)];
}

export function sizeOfData(captures: HostViews[]): { hosts: number; views: number } {
  const size = { hosts: 0, views: 0 };
  for (const { judged, host, wholeNode } of captures) {
    judged.forEach((isJudged, node) => {
      size.views += isJudged;
      if (wholeNode[host[node]] === node) size.hosts += isJudged;
    });
  }
  return size;
}

/** Each judged host's score from a model that was trained without it. */
export async function heldOutScores(captures: HostViews[], options: TrainOptions): Promise<number[]> {
  if (sizeOfData(captures).hosts < 2 * HOST_FOLDS) {
    throw new InputError(
      `Setting a threshold from scratch takes ${2 * HOST_FOLDS} hosts that start traffic. Add captures, or fine-tune the shipped model.`,
    );
  }
  let dealt = 0;
  const foldOfHost = captures.map(({ wholeNode, judged }) =>
    wholeNode.map((node) => (judged[node] ? dealt++ % HOST_FOLDS : -1)),
  );
  const only = (isKept: (fold: number) => boolean): HostViews[] =>
    captures.map((views, at) => ({
      ...views,
      judged: views.judged.map((judged, node) => (isKept(foldOfHost[at][views.host[node]]) ? judged : 0)),
    }));
  const scores: number[][] = [];
  for (let fold = 0; fold < HOST_FOLDS; fold++) {
    const { scorer } = await trainScorer(
      only((other) => other !== fold),
      options,
    );
    scores.push(
      judgedScores(
        scorer,
        only((other) => other === fold),
      ),
    );
  }
  return scores.flat();
}
