// The words that cases and the safelist use, apart from their schemas so that they cost nothing to load.

export const CASE_STATUSES = ['open', 'investigating', 'contained', 'closed'] as const;
export type CaseStatus = (typeof CASE_STATUSES)[number];

/** The labels of the Traffic Light Protocol 2.0, from least to most restricted. */
export const TLP_LABELS = ['clear', 'green', 'amber', 'amber+strict', 'red'] as const;
export type Tlp = (typeof TLP_LABELS)[number];

export const VERDICTS = ['confirmed', 'false-positive', 'expected'] as const;
export type VerdictKind = (typeof VERDICTS)[number];

export const VERDICT_LABELS: Record<VerdictKind, string> = {
  confirmed: 'Confirmed',
  'false-positive': 'False positive',
  expected: 'Expected',
};

/** The part that a safelisted device or range plays in a finding. */
export const RULE_SIDES = ['source', 'target', 'either'] as const;
export type RuleSide = (typeof RULE_SIDES)[number];

export const MAX_NOTE_LENGTH = 200_000;
export const MAX_LINE_LENGTH = 300;

export const splitTags = (text: string): string[] =>
  text
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);
