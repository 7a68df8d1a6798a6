// The figures by which a model is judged: attackers against bystanders, pooled over captures.
import type { Metrics } from '../../shared/lab.ts';
import { thresholdFor } from '../model/train.ts';

export interface Scores {
  attacks: number[];
  bystanders: number[];
}

const CURVE_STEPS = 100;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;

export function deviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / Math.max(1, values.length - 1));
}

/** The value that `share` of the others do not exceed; the least for 0, the greatest for 1. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share - 1e-9) - 1)];

/** Pearson's; 0 if either is constant. */
export function correlation(a: number[], b: number[]): number {
  const [centreA, centreB] = [mean(a), mean(b)];
  let [both, squaresA, squaresB] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    both += (a[at] - centreA) * (b[at] - centreB);
    squaresA += (a[at] - centreA) ** 2;
    squaresB += (b[at] - centreB) ** 2;
  }
  return squaresA * squaresB > 0 ? both / Math.sqrt(squaresA * squaresB) : 0;
}

interface Step {
  caught: number;
  falseAlarms: number;
}

/** What is flagged as the threshold falls past each distinct score, beginning with nothing. */
function descend({ attacks, bystanders }: Scores): Step[] {
  const ranked = [...attacks.map((score) => [score, 1]), ...bystanders.map((score) => [score, 0])];
  ranked.sort((a, b) => b[0] - a[0]);
  const steps = [{ caught: 0, falseAlarms: 0 }];
  let caught = 0;
  ranked.forEach(([score, isAttack], at) => {
    caught += isAttack;
    if (ranked[at + 1]?.[0] !== score) steps.push({ caught, falseAlarms: at + 1 - caught });
  });
  return steps;
}

/** The chance that an attack outscores a bystander, a tie counting half. */
export function auc(scores: Scores): number {
  const steps = descend(scores);
  const areas = steps
    .slice(1)
    .map((step, at) => ((step.falseAlarms - steps[at].falseAlarms) * (step.caught + steps[at].caught)) / 2);
  return sum(areas) / scores.attacks.length / scores.bystanders.length;
}

export const countOver = (scores: number[], threshold: number): number =>
  scores.filter((score) => score > threshold).length;

export const recallAt2Percent = ({ attacks, bystanders }: Scores): number =>
  countOver(attacks, thresholdFor(bystanders, 0.02)) / attacks.length;

export function metricsOf(scores: Scores, threshold: number): Metrics {
  const [attacks, bystanders] = [scores.attacks.length, scores.bystanders.length];
  const [caught, falseAlarms] = [countOver(scores.attacks, threshold), countOver(scores.bystanders, threshold)];
  return {
    auc: auc(scores),
    f1: (2 * caught) / (caught + falseAlarms + attacks),
    precision: caught / Math.max(1, caught + falseAlarms),
    recall: caught / attacks,
    accuracy: (caught + bystanders - falseAlarms) / (attacks + bystanders),
    specificity: 1 - falseAlarms / bystanders,
    recallAt2Percent: recallAt2Percent(scores),
  };
}

/** At even steps from 0 to 1: the best recall within a false-positive rate, and the best precision that reaches a recall. */
export function curvesOf(scores: Scores): { roc: number[]; precisionRecall: number[] } {
  const steps = descend(scores);
  const grid = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => step);
  const best = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
  return {
    roc: grid.map(
      (step) =>
        steps.findLast(({ falseAlarms }) => falseAlarms * CURVE_STEPS <= step * scores.bystanders.length)!.caught /
        scores.attacks.length,
    ),
    precisionRecall: grid.map((step) =>
      best(
        steps
          .filter(({ caught }) => caught > 0 && caught * CURVE_STEPS >= step * scores.attacks.length)
          .map(({ caught, falseAlarms }) => caught / (caught + falseAlarms)),
      ),
    ),
  };
}
