// The figures by which a model is judged: attackers against bystanders, pooled over captures.
import { judge, type Scorer } from '../../src/engine/model/judge.ts';
import type { Sample } from './corpus.ts';

export interface Scored {
  name: string;
  score: number;
}

export interface Scores {
  attacks: Scored[];
  bystanders: Scored[];
}

export function scoreSamples(samples: Sample[], scorerFor: (sample: Sample) => Scorer): Scores {
  const scores: Scores = { attacks: [], bystanders: [] };
  for (const sample of samples) {
    const { hostScores } = judge(scorerFor(sample), sample.views);
    const { file, attacks } = sample.label;
    sample.attackers.forEach((hosts, at) =>
      scores.attacks.push({
        name: `${file} ${attacks[at].type}`,
        score: Math.max(0, ...hosts.map((host) => hostScores[host])),
      }),
    );
    for (const host of sample.bystanders)
      scores.bystanders.push({ name: `${file} ${sample.ids[host]}`, score: hostScores[host] });
  }
  return scores;
}

export function auc({ attacks, bystanders }: Scores): number {
  const wins = attacks.flatMap((attack) => bystanders.map(({ score }) => (Math.sign(attack.score - score) + 1) / 2));
  return mean(wins);
}

export const shareOver = (scored: Scored[], threshold: number): number =>
  mean(scored.map(({ score }) => Number(score > threshold)));

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function deviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - 1));
}
