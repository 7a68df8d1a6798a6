// Federated averaging: the sites' weights, each counted by its hosts.
import { formatPercent, plural } from '../../../shared/format.ts';
import { FEATURE_SETS } from '../../graph/features/index.ts';
import { gct } from '../architectures/gct.ts';
import { initialWeights } from '../fit.ts';
import type { Model, ModelCard } from '../model.ts';
import { seededRandom } from '../random.ts';
import { poolMoments, scalerOf } from '../scaler.ts';
import { FLAGGED_SHARE, HEADROOM } from '../train.ts';
import { fingerprintOf, SCORE_STEP, SCORE_STEPS, type Survey, type Update } from './update.ts';

const total = <Item>(items: Item[], amountOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

function cardOf(parts: (Update | Survey)[]): Pick<ModelCard, 'created' | 'hosts' | 'views' | 'data'> {
  return {
    created: new Date().toISOString(),
    hosts: total(parts, ({ hosts }) => hosts),
    views: total(parts, ({ views }) => views),
    data: parts.map(({ site }) => ({ name: site, sha256: null, credit: null, licence: null })),
  };
}

/** The model of round 0: random weights, and the scaler that the sites' captures would give together. */
export function mergeSurveys(name: string, surveys: Survey[], seed: number): Model {
  const { features, edgeFeatures, scaling } = FEATURE_SETS.behaviour;
  const shapes = gct.shapes({ width: features.length, edgeWidth: edgeFeatures.length }, gct.defaults);
  return {
    name,
    featureSet: 'behaviour',
    network: { architecture: 'gct', settings: gct.defaults, weights: initialWeights(shapes, seededRandom(seed)) },
    scaler: scalerOf(poolMoments(surveys.map(({ moments }) => moments)), scaling),
    threshold: SCORE_STEP * SCORE_STEPS,
    site: null,
    card: {
      ...cardOf(surveys),
      seed,
      epochs: 0,
      basedOn: null,
      federation: { round: 0, origin: null, leastThreshold: 0 },
      notes: ['Untrained: it holds only the shared scaler, and flags nobody.'],
    },
  };
}

/** Why an update cannot be merged into a model, if it cannot. */
export function mismatchOf(update: Update, base: Model): string | undefined {
  if (update.base.fingerprint !== fingerprintOf(base)) {
    const other = update.base.name === base.name ? 'another round or model of the name' : 'the model';
    return `it was trained from ${other} "${update.base.name}", not from the centre's "${base.name}"`;
  }
  const { weights } = base.network;
  const misfit = Object.keys({ ...weights, ...update.weights }).find(
    (name) => update.weights[name]?.length !== weights[name]?.length,
  );
  return misfit && `its weights "${misfit}" do not fit the model`;
}

/** The updates must match the base. What the base remembers of a site is not passed on. */
export function mergeUpdates(name: string, base: Model, updates: Update[]): Model {
  const card = cardOf(updates);
  const weights = Object.fromEntries(
    Object.entries(base.network.weights).map(([part, values]) => [
      part,
      values.map((_, at) => total(updates, (update) => update.hosts * update.weights[part][at]) / card.hosts),
    ]),
  );
  const before = base.card.federation ?? { round: 0, origin: base.name, leastThreshold: base.threshold };
  const needed = Number((HEADROOM * pooledScore(updates, FLAGGED_SHARE * card.hosts)).toFixed(2));
  return {
    name,
    featureSet: base.featureSet,
    network: { ...base.network, weights },
    scaler: base.scaler,
    threshold: Math.max(needed, before.leastThreshold),
    site: null,
    card: {
      ...card,
      seed: base.card.seed,
      epochs: (base.card.federation ? base.card.epochs : 0) + Math.max(...updates.map(({ epochs }) => epochs)),
      basedOn: before.origin,
      federation: { ...before, round: before.round + 1 },
      notes: [
        `Round ${before.round + 1} of a federation, merged from ${plural(updates.length, 'site')}.`,
        needed > before.leastThreshold
          ? `The threshold clears all but ${formatPercent(FLAGGED_SHARE)} of the sites' hosts, as the model of the round before scored them.`
          : `The threshold is that of "${before.origin}".`,
      ],
    },
  };
}

/** The lowest score that no more than `hosts` of all the sites' hosts exceed. */
function pooledScore(updates: Update[], hosts: number): number {
  let step = SCORE_STEPS;
  for (let above = 0; step > 1; step--) {
    above += total(updates, ({ scoreCounts }) => scoreCounts[step - 1]);
    if (above > hosts) break;
  }
  return step * SCORE_STEP;
}
