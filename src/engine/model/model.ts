import type { Scorer } from './judge.ts';
import type { Site } from './site.ts';

/** Where a model came from and how well it does. */
export interface ModelCard {
  /** ISO 8601. */
  created: string;
  seed: number;
  epochs: number;
  /** The name of the model that it was fine-tuned from. */
  basedOn: string | null;
  /** How many hosts and views of them it learnt from, by which models can be weighed against each other. */
  hosts: number;
  views: number;
  data: { name: string; sha256: string | null; credit: string | null; licence: string | null }[];
  /** In sentences: how the threshold was set, and warnings from training. */
  notes: string[];
  /** Of a model merged from sites' updates. Its `origin` is the model that it began as, or null for random weights. */
  federation?: { round: number; origin: string | null; leastThreshold: number };
}

/** All that a model file holds. */
export interface Model extends Scorer {
  name: string;
  /** A host with a higher score is flagged. */
  threshold: number;
  card: ModelCard;
  /** What a site baseline remembers of its network. */
  site: Site | null;
}
