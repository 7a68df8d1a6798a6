// What a scorer, with or without a model, makes of each labelled host.
import type { AttackType } from '../../shared/attack-types.ts';
import type { HostPicture } from '../../shared/lab.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { hostId } from '../graph/hosts.ts';
import { judge, squaredError, type Scorer } from '../model/judge.ts';
import type { Scores } from './metrics.ts';
import { project } from './projection.ts';
import type { Sample } from './sample.ts';

export interface Opinion {
  score: number;
  /** The label of the feature with the largest part in the score. */
  cause?: string;
  embedding?: number[];
}

/** Gives a capture's opinions by host. */
export type Rater = (views: HostViews) => (host: number) => Opinion;

export interface Outcome extends Opinion {
  label: string;
  attack: AttackType | null;
}

export const modelRater =
  (scorer: Scorer): Rater =>
  (views) => {
    const set = FEATURE_SETS[scorer.featureSet];
    const { scaled, inference, hostScores, peakEdge, peakNode } = judge(scorer, views);
    const latent = inference.embedding.length / scaled.nodes;
    return (host) => {
      const node = peakNode[host];
      if (node < 0) return { score: 0 };
      const first = node * scaled.width;
      const errors = set.features.map((_, at) =>
        squaredError(set, at, scaled.features[first + at], inference.expected[first + at]),
      );
      return {
        score: hostScores[host],
        cause:
          peakEdge[node] >= 0
            ? 'The size of one conversation'
            : set.features[errors.indexOf(Math.max(...errors))].label,
        embedding: [...inference.embedding.subarray(node * latent, (node + 1) * latent)],
      };
    };
  };

/** An outcome for each bystander and each attack. An attack counts by its highest-scoring source, or as 0 without one. */
export function outcomesOf(samples: Sample[], rate: Rater): Outcome[] {
  return samples.flatMap(({ label, graph, views, attackers, bystanders }) => {
    const opinionOf = rate(views);
    const outcome = (host: number, attack: AttackType | null): Outcome => ({
      ...opinionOf(host),
      label: `${hostId(graph, host)} in ${label.name}`,
      attack,
    });
    const attacks = label.attacks.map(({ type }, at) => {
      const [worst] = attackers[at].map((host) => outcome(host, type)).sort((a, b) => b.score - a.score);
      return worst ?? { score: 0, label: `An attacker not found in ${label.name}`, attack: type };
    });
    return [...attacks, ...bystanders.map((host) => outcome(host, null))];
  });
}

export const scoresOf = (outcomes: Outcome[]): Scores => ({
  attacks: outcomes.filter(({ attack }) => attack).map(({ score }) => score),
  bystanders: outcomes.filter(({ attack }) => !attack).map(({ score }) => score),
});

const MOST_PLACED = 2000;

/** Of many hosts, the attackers and an even sample of the rest get a position. */
export function pictureOf(outcomes: Outcome[], threshold: number): HostPicture {
  const stride = Math.ceil(outcomes.length / MOST_PLACED);
  const placed = outcomes.filter(({ embedding, attack }, at) => embedding && (attack || at % stride === 0));
  const positions = new Map(project(placed.map(({ embedding }) => embedding!)).map((xy, at) => [placed[at], xy]));
  return {
    threshold,
    hosts: outcomes.map((outcome) => {
      const { label, score, attack } = outcome;
      return { label, score, attack, position: positions.get(outcome) ?? null };
    }),
  };
}
