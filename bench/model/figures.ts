import { countOver, deviation, mean, type Scores } from '../../src/engine/lab/metrics.ts';
import { judge, type Scorer } from '../../src/engine/model/judge.ts';
import type { Sample } from './corpus.ts';

export function scoreSamples(samples: Sample[], scorerFor: (sample: Sample) => Scorer): Scores {
  const scores: Scores = { attacks: [], bystanders: [] };
  for (const sample of samples) {
    const { hostScores } = judge(scorerFor(sample), sample.views);
    for (const hosts of sample.attackers) scores.attacks.push(Math.max(0, ...hosts.map((host) => hostScores[host])));
    for (const host of sample.bystanders) scores.bystanders.push(hostScores[host]);
  }
  return scores;
}

export const shareOver = (scores: number[], threshold: number): number => countOver(scores, threshold) / scores.length;

export const summary = (values: number[]): string => `${mean(values).toFixed(4)} ± ${deviation(values).toFixed(4)}`;

/** In Markdown. */
export const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
