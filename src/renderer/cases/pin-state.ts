import { ATTACK_TYPES, type AttackType } from '../../shared/attack-types.ts';
import type { Scope, TimeRange } from '../stores/filters.ts';

/** Stored with cases: add to it, but never change what a field means. */
export interface PinState {
  filters: { types: AttackType[]; time: TimeRange | null; protocol: string | null; scope: Scope | null };
  hostId: string | null;
  findingId: string | null;
  own: unknown;
}

const textOrNull = (value: unknown): string | null => (typeof value === 'string' ? value : null);

/** Keeps what makes sense of a pin, which may come from an imported case. */
export function readPinState(json: string): PinState {
  const { filters, hostId, findingId, own } = Object(JSON.parse(json));
  const { types, time, protocol, scope } = Object(filters);
  return {
    filters: {
      types: ATTACK_TYPES.filter((type) => Array.isArray(types) && types.includes(type)),
      time: Number.isFinite(time?.start) && Number.isFinite(time.end) ? { start: time.start, end: time.end } : null,
      protocol: textOrNull(protocol),
      scope:
        ['finding', 'host'].includes(scope?.kind) && textOrNull(scope.id) ? { kind: scope.kind, id: scope.id } : null,
    },
    hostId: textOrNull(hostId),
    findingId: textOrNull(findingId),
    own,
  };
}
