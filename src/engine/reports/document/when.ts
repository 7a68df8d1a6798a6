import { formatClock, formatDuration, formatSpan } from '../../../shared/format.ts';
import type { ReportAnalysis } from '../schema.ts';

/** A packet list may count seconds from its start, and a device may never have had its clock set. */
export const isUndated = ({ capture }: ReportAnalysis): boolean => capture.lastTime?.startsWith('1970-01-01') ?? false;

export function spanText(start: number, end: number, undated: boolean): string {
  const length = formatDuration(end - start);
  return undated
    ? `${formatClock(start)} to ${formatClock(end)} (${length}); the capture gives no date`
    : `${formatSpan(start, end)} UTC (${length})`;
}

/** UTC, by which logs are compared, and beside it the time that the issuer's clocks showed. */
export function whenFacts(start: number, end: number, undated: boolean, zone: string): [string, string][] {
  return [
    ['When', spanText(start, end, undated)],
    ['Local time', undated || zone === 'UTC' ? '' : `${formatSpan(start, end, zone)} ${zone}`],
  ];
}
