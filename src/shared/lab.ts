// The model lab: what an evaluation measures, and the choices that the app and the command line offer for it.
import type { AttackType } from './attack-types.ts';

/** The eight architectures that the paper compares. */
export const PAPER_MODELS = [
  'gct',
  'gcn',
  'sparse',
  'deep',
  'lstm',
  'deep-belief',
  'adversarial',
  'contractive',
] as const;

export const STUDIES = ['sweeps', 'ablations', 'robustness', 'mistakes', 'paper-mode'] as const;
export type Study = (typeof STUDIES)[number];

export const SPLITS = ['training', 'validation', 'test'] as const;
export type SplitName = (typeof SPLITS)[number];

/** The captures of each part, by name. */
export type Split = { seed: number } & Record<SplitName, string[]>;

/** In place of a model's name. */
export const PAPER_MODE = 'paper mode';

export const PAPER_MODE_WEAKNESS =
  'Paper mode learns what is normal from the very capture that it judges. An attack that makes up most of the ' +
  'addresses, such as a flood from forged ones, is learnt as normal, and the real devices are flagged. It also flags ' +
  'a tenth of the addresses in any capture, even a clean one.';

export interface LabOptions {
  /** Seeds 1 to this; each draws its own split and weights. */
  seeds?: number;
  epochs?: number;
  architectures?: string[];
  /** The threshold is this percentile of the validation split's normal hosts. */
  percentile?: number;
  /** What is kept whole within one part of a split. */
  splitBy?: 'capture' | 'network';
  /** Drops the features that are constant or redundant in the training split. */
  prune?: boolean;
  /** The product's behavioural features, or the paper's four. */
  features?: 'behaviour' | 'paper';
  studies?: Study[];
}

export const LAB_DEFAULTS: Required<LabOptions> = {
  seeds: 5,
  epochs: 100,
  architectures: [...PAPER_MODELS],
  percentile: 90,
  splitBy: 'capture',
  prune: false,
  features: 'behaviour',
  studies: [],
};

export const METRICS = ['auc', 'f1', 'precision', 'recall', 'accuracy', 'specificity', 'recallAt2Percent'] as const;
export type Metrics = Record<(typeof METRICS)[number], number>;

export const METRIC_LABELS: Record<keyof Metrics, string> = {
  auc: 'AUC',
  f1: 'F1',
  precision: 'Precision',
  recall: 'Recall',
  accuracy: 'Accuracy',
  specificity: 'Specificity',
  recallAt2Percent: 'Recall at 2% false',
};

export interface HostPoint {
  label: string;
  score: number;
  /** Null for a host that is normal, or has no label. */
  attack: AttackType | null;
  /** Its embedding along the two axes of greatest variance; null without one. */
  position: [x: number, y: number] | null;
}

/** How one model sees a set of hosts. */
export interface HostPicture {
  threshold: number;
  hosts: HostPoint[];
}

/** Metrics are means over the seeds. */
export interface ModelResult extends Metrics {
  name: string;
  label: string;
  /** Standard deviations over the seeds. */
  spread: Metrics;
  /** Mean recall at even steps of the false-positive rate from 0 to 1, and mean precision at even steps of recall. */
  roc: number[];
  precisionRecall: number[];
  /** The first seed's test split. */
  picture: HostPicture;
}

export interface LabTable {
  /** The paper's number for it, or the study that made it. */
  id: string;
  title: string;
  note: string;
  header: string[];
  rows: string[][];
}

export interface Evaluation {
  /** ISO 8601. */
  created: string;
  /** The labels file, or "the case log". */
  source: string;
  backend: string;
  options: Required<LabOptions>;
  /** The result in a sentence or two. */
  verdict: string;
  warnings: string[];
  models: ModelResult[];
  /** Scores that need no model. */
  baselines: ModelResult[];
  tables: LabTable[];
  splits: Split[];
}

export interface EpochLosses {
  /** Counted from 1. */
  epoch: number;
  total: number;
  /** `reconstruction`, and the architecture's own terms. */
  terms: Record<string, number>;
}

/** A model of the library, as the app lists it. */
export interface LibraryEntry {
  name: string;
  active: boolean;
  shipped: boolean;
  /** Labels and values; none if its file cannot be used. */
  facts: [string, string][];
  notes: string[];
  problem: string | null;
}

export interface Library {
  models: LibraryEntry[];
  architectures: { value: string; label: string; canPretrain: boolean }[];
}

export const tableTitle = ({ id, title }: LabTable): string => (/^\d/.test(id) ? `Table ${id}. ${title}` : title);
