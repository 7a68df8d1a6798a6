// What a site hands to the centre: weights and counts, and no address, name or time.
import { createHash } from 'node:crypto';
import type { HostViews } from '../../graph/features/feature-set.ts';
import type { Weights } from '../contract.ts';
import type { Scorer } from '../judge.ts';
import type { Model } from '../model.ts';
import { momentsOf, type Moments } from '../scaler.ts';
import { FINE_TUNING_RATE, judgedScores, sizeOfData, trainingSet, trainScorer, type TrainOptions } from '../train.ts';

interface Contribution {
  site: string;
  hosts: number;
  views: number;
}

/** One site's part in one round. */
export interface Update extends Contribution {
  kind: 'update';
  /** The model that the site started from. */
  base: { name: string; fingerprint: string };
  epochs: number;
  weights: Weights;
  /** How many of the site's hosts that model scores within each `SCORE_STEP`. */
  scoreCounts: Uint32Array;
}

/** One site's part in the scaler of a federation that starts from nothing. */
export interface Survey extends Contribution {
  kind: 'survey';
  moments: Moments;
}

export const SCORE_STEP = 0.05;
export const SCORE_STEPS = 2000;
/** Sites that train for long between merges drift apart, and their mean suits none of them. */
export const ROUND_EPOCHS = 20;

/** The same for a model under any name. */
export function fingerprintOf({ network: { architecture, settings, weights }, scaler }: Scorer): string {
  const hash = createHash('sha256').update(JSON.stringify([architecture, Object.entries(settings).sort()]));
  for (const name of Object.keys(weights).sort()) hash.update(weights[name]);
  for (const { offset, scale } of [scaler.nodes, scaler.edges]) hash.update(offset).update(scale);
  return hash.digest('hex');
}

export function surveyOf(site: string, captures: HostViews[]): Survey {
  const { batch, nodeWeights } = trainingSet(captures);
  return { kind: 'survey', site, ...sizeOfData(captures), moments: momentsOf(batch, nodeWeights) };
}

/** With no epochs the weights stay as they are, and a merge only sets the threshold. */
export async function updateOf(
  site: string,
  base: Model,
  captures: HostViews[],
  options: Partial<Pick<TrainOptions, 'seed' | 'epochs' | 'learningRate' | 'signal' | 'onEpoch'>> = {},
): Promise<Update> {
  const { epochs = ROUND_EPOCHS, seed = 1 } = options;
  const { federation } = base.card;
  const { scorer } = await trainScorer(captures, {
    ...options,
    from: base,
    epochs,
    // Each round draws other noise.
    seed: seed + (federation?.round ?? 0),
    learningRate: options.learningRate ?? (federation?.origin === null ? undefined : FINE_TUNING_RATE),
  });
  const scoreCounts = new Uint32Array(SCORE_STEPS);
  for (const score of judgedScores(base, captures))
    scoreCounts[Math.min(SCORE_STEPS - 1, Math.floor(score / SCORE_STEP))]++;
  return {
    kind: 'update',
    site,
    ...sizeOfData(captures),
    base: { name: base.name, fingerprint: fingerprintOf(base) },
    epochs,
    weights: scorer.network.weights,
    scoreCounts,
  };
}
