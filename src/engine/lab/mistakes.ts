// The paper's section 10: what the mistakes have in common.
import { ATTACK_TYPE_LABELS } from '../../shared/attack-types.ts';
import { formatCount } from '../../shared/format.ts';
import type { LabTable } from '../../shared/lab.ts';
import type { Entrant } from './contest.ts';
import type { Outcome } from './outcomes.ts';

/** A mistake is near within this factor of the threshold, and far beyond the second. */
const [NEAR, FAR] = [1.25, 2];
const BANDS = [`within ${NEAR}×`, `to ${FAR}×`, 'beyond'];
const GROUPS_SHOWN = 20;

interface Mistake extends Outcome {
  /** Index into `BANDS`. */
  band: number;
}

function mistakesOf({ trials }: Entrant): Mistake[] {
  return trials.flatMap(({ outcomes, threshold }) =>
    outcomes
      .filter(({ score, attack }) => score > threshold !== (attack !== null))
      .map((outcome) => {
        const factor = Math.max(outcome.score / threshold, threshold / outcome.score);
        return { ...outcome, band: Number(factor > NEAR) + Number(factor > FAR) };
      }),
  );
}

const byBand = (mistakes: Mistake[]): string[] =>
  BANDS.map((_, at) => formatCount(mistakes.filter(({ band }) => band === at).length));

export function mistakesByDistance(entrants: Entrant[], id: string): LabTable {
  return {
    id,
    title: `${id === 'mistakes' ? 'Mistakes' : 'Mistakes of the ablations'} by distance from the threshold`,
    note: "Counted over all seeds' test parts.",
    header: ['Model', ...['Missed', 'False'].flatMap((kind) => BANDS.map((band) => `${kind}, ${band}`))],
    rows: entrants.map((entrant) => {
      const { missed = [], raised = [] } = Object.groupBy(mistakesOf(entrant), ({ attack }) =>
        attack ? 'missed' : 'raised',
      );
      return [entrant.label, ...byBand(missed), ...byBand(raised)];
    }),
  };
}

export function mistakesByKind(entrant: Entrant): LabTable {
  const groups = Map.groupBy(mistakesOf(entrant), ({ attack, cause }) =>
    attack ? `Missed: ${ATTACK_TYPE_LABELS[attack]}` : `False: ${cause}`,
  );
  return {
    id: 'mistakes',
    title: `Mistakes by kind: ${entrant.label}`,
    note: `Missed attacks by type, and false positives by the feature with the largest error; the ${GROUPS_SHOWN} commonest kinds.`,
    header: ['Kind', 'Count', ...BANDS.map((band) => `Threshold ${band}`), 'For example'],
    rows: [...groups]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, GROUPS_SHOWN)
      .map(([kind, mistakes]) => [kind, formatCount(mistakes.length), ...byBand(mistakes), mistakes[0].label]),
  };
}
