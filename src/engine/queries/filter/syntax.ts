import { InputError } from '../../../shared/errors.ts';
import type { Finding, Host } from '../../../shared/analysis.ts';
import type { AttackType } from '../../../shared/attack-types.ts';
import type { Filtered } from '../../../shared/queries.ts';
import type { Network } from '../../decode/address.ts';

/** The characters `[start, end)` of the filter's text. */
export interface Place {
  start: number;
  end: number;
}

export type Side = 'source' | 'destination' | 'either';

/** Both ends are included. */
export interface Range {
  min: number;
  max: number;
}

export type Standing = Host['kind'] | 'flagged' | 'attacker' | 'victim';

/** What a host is. Said of traffic, it selects the traffic of such hosts. */
export type HostTerm =
  | { kind: 'host'; id: string }
  | { kind: 'mac'; side: Side; mac: string }
  | { kind: 'name'; side: Side; text: string }
  | { kind: 'site'; text: string }
  | { kind: 'is'; standing: Standing }
  | { kind: 'score'; range: Range }
  | { kind: 'community'; range: Range };

export type Term =
  | HostTerm
  | { kind: 'address'; side: Side; network: Network }
  | { kind: 'port'; side: Side; range: Range }
  | { kind: 'protocol'; name: string }
  | { kind: 'time'; range: Range }
  | { kind: 'bytes'; range: Range }
  | { kind: 'packets'; range: Range }
  | { kind: 'flow'; range: Range }
  | { kind: 'frame'; range: Range }
  | { kind: 'state'; state: number }
  | { kind: 'type'; type: AttackType }
  | { kind: 'findings'; findings: Finding[] };

/** An "and" without parts matches everything. */
export type Expression = Term | { kind: 'and' | 'or'; parts: Expression[] } | { kind: 'not'; part: Expression };

export class FilterError extends InputError {
  readonly place: Place;

  constructor(message: string, { start, end }: Place) {
    super(message);
    this.place = { start, end };
  }
}

/** A mistake in a filter is an ordinary answer, which the filter bar shows in place. */
export async function catchProblem<Value>(work: () => Value | Promise<Value>): Promise<Filtered<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof FilterError) return { problem: { message: error.message, ...error.place } };
    throw error;
  }
}

export const inRange = ({ min, max }: Range, value: number): boolean => value >= min && value <= max;

export const sideOf = (term: Term): Side => ('side' in term ? term.side : 'either');

export const onSide = (side: Side, source: boolean, destination: boolean): boolean =>
  (side !== 'destination' && source) || (side !== 'source' && destination);
