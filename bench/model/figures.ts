// The figures by which a model is judged: attackers against bystanders, pooled over captures.
import { judge, type Scorer } from '../../src/engine/model/judge.ts';
import { thresholdFor } from '../../src/engine/model/train.ts';
import type { Sample } from './corpus.ts';

export interface Scores {
  attacks: number[];
  bystanders: number[];
}

export function scoreSamples(samples: Sample[], scorerFor: (sample: Sample) => Scorer): Scores {
  const scores: Scores = { attacks: [], bystanders: [] };
  for (const sample of samples) {
    const { hostScores } = judge(scorerFor(sample), sample.views);
    for (const hosts of sample.attackers) scores.attacks.push(Math.max(0, ...hosts.map((host) => hostScores[host])));
    for (const host of sample.bystanders) scores.bystanders.push(hostScores[host]);
  }
  return scores;
}

export const auc = ({ attacks, bystanders }: Scores): number =>
  mean(attacks.flatMap((attack) => bystanders.map((bystander) => (Math.sign(attack - bystander) + 1) / 2)));

export const shareOver = (scores: number[], threshold: number): number =>
  mean(scores.map((score) => Number(score > threshold)));

export const recallAt2Percent = ({ attacks, bystanders }: Scores): number =>
  shareOver(attacks, thresholdFor(bystanders, 0.02));

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function deviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - 1));
}

export const summary = (values: number[]): string => `${mean(values).toFixed(4)} ± ${deviation(values).toFixed(4)}`;

/** In Markdown. */
export const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
