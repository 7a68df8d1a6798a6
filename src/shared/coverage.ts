// How much of a capture a verdict rests on.
import type { Analysis } from './analysis.ts';

/** Ends the limit that tells of a file which breaks off. */
export const REST_NOT_ANALYSED = 'The rest is not analysed.';
/** Beyond this share of unread frames, findings may well be missing. */
const WORRYING_SHARE = 0.05;

export function isPartlyRead({ health, capture }: Pick<Analysis, 'health' | 'capture'>): boolean {
  const { damaged, unsupported, truncated } = health.frames;
  const breaksOff = health.limits.some((limit) => limit.endsWith(REST_NOT_ANALYSED));
  return breaksOff || damaged + unsupported + truncated > WORRYING_SHARE * capture.packets;
}
