import type { ControlLink } from '../../shared/analysis.ts';

export const EFFECTS = ['read', 'write', 'restart', 'other'] as const;
export type Effect = (typeof EFFECTS)[number];

export const EFFECT_LOOKS: Record<Effect, { label: string; colour: string; tone?: 'warning' | 'danger' }> = {
  read: { label: 'Reads', colour: 'var(--severity-low)' },
  write: { label: 'Writes', colour: 'var(--warning-fill)', tone: 'warning' },
  restart: { label: 'Restarts', colour: 'var(--danger)', tone: 'danger' },
  other: { label: 'Other', colour: 'var(--neutral)' },
};

export type Tally = Record<Effect | 'requests' | 'errors', number>;

export const effectOf = (effect: string): Effect => EFFECTS.find((known) => known === effect) ?? 'other';

export function tally(links: ControlLink[]): Tally {
  const sums: Tally = { read: 0, write: 0, restart: 0, other: 0, requests: 0, errors: 0 };
  for (const { effect, requests, errors } of links.flatMap((link) => link.operations)) {
    sums[effectOf(effect)] += requests;
    sums.requests += requests;
    sums.errors += errors;
  }
  return sums;
}

/** Links that restart or write come first: they are the ones that change the process. */
export function byConsequence(a: Tally, b: Tally): number {
  return (
    Math.sign(b.restart) - Math.sign(a.restart) || Math.sign(b.write) - Math.sign(a.write) || b.requests - a.requests
  );
}
