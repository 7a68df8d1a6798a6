import type { Analysis, Health } from '../../shared/analysis.ts';
import { isPartlyRead } from '../../shared/coverage.ts';
import { capitalise, formatList, plural } from '../../shared/format.ts';

const REASONS_SHOWN = 3;
/** Beyond this share of conversations seen one way, findings may well be missing. */
const WORRYING_ONE_WAY_SHARE = 0.5;

export function gradeOf({ health, capture }: Analysis): { label: string; tone: 'success' | 'warning' | 'danger' } {
  if (health.unanalysable) return { label: 'Cannot be judged', tone: 'danger' };
  const partial = isPartlyRead({ health, capture }) || health.oneWayShare > WORRYING_ONE_WAY_SHARE;
  return partial ? { label: 'Partial view', tone: 'warning' } : { label: 'Good', tone: 'success' };
}

export function healthNotes({ limits, reasons, tunnels }: Health): string[] {
  const unread = [...Map.groupBy(reasons, ({ outcome }) => outcome)].map(([outcome, group]) => {
    const causes = group
      .toSorted((a, b) => b.frames - a.frames)
      .map(({ reason, frames }) => `${reason} (${plural(frames, 'frame')})`);
    return `${capitalise(outcome)}: ${formatList(causes, REASONS_SHOWN)}.`;
  });
  const kinds = [...new Set(tunnels.map(({ kind }) => kind))];
  return [
    ...limits,
    ...unread,
    ...(kinds.length ? [`Traffic inside ${formatList(kinds)} tunnels was unwrapped.`] : []),
  ];
}
