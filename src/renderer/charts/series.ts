import type { Analysis, Finding } from '../../shared/analysis.ts';
import { ATTACK_TYPES, type AttackType } from '../../shared/attack-types.ts';
import type { TimeRange } from '../stores/filters.ts';

export type Timeline = Analysis['timeline'];

export interface TypeSeries {
  type: AttackType;
  packets: number[];
}

export const spanOf = ({ start, step, packets }: Timeline): TimeRange => ({
  start,
  end: start + step * packets.length,
});

/** The packets of each type that has findings. Findings can share packets, so no bucket may exceed the capture's. */
export function seriesByType(findings: Finding[], timeline: Timeline): TypeSeries[] {
  const byType = Map.groupBy(findings, (finding) => finding.type);
  return ATTACK_TYPES.filter((type) => byType.has(type)).map((type) => {
    const sums = timeline.packets.map(() => 0);
    for (const { series } of byType.get(type)!) series.forEach((packets, bucket) => (sums[bucket] += packets));
    return { type, packets: timeline.packets.map((total, bucket) => Math.min(sums[bucket], total)) };
  });
}

/** Each series with those before it added, up to the ceiling. */
export function stack(series: number[][], ceiling: number[]): number[][] {
  let below = ceiling.map(() => 0);
  return series.map((values) => (below = below.map((sum, bucket) => Math.min(sum + values[bucket], ceiling[bucket]))));
}

const TICK_SECONDS = [
  0.001, 0.01, 0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200,
];
const DAY = 86_400;

/** At most about `count` round times, as clocks `offset` seconds ahead of UTC show them. */
export function timeTicks({ start, end }: TimeRange, count: number, offset: number): number[] {
  const least = (end - start) / Math.max(count, 1);
  const step = TICK_SECONDS.find((seconds) => seconds >= least) ?? Math.ceil(least / DAY) * DAY;
  const first = Math.ceil((start + offset) / step);
  const last = Math.floor((end + offset) / step);
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, index) => (first + index) * step - offset);
}

/** A finding's episodes as shares of the span, joined where the gap would be too narrow to see. */
export function marksOf(finding: Finding, span: TimeRange): { left: number; right: number }[] {
  const share = (time: number): number => Math.min(Math.max((time - span.start) / (span.end - span.start), 0), 1);
  const marks: { left: number; right: number }[] = [];
  for (const { start, end } of finding.episodes.length ? finding.episodes : [finding]) {
    const previous = marks.at(-1);
    if (previous && share(start) - previous.right < 0.01) previous.right = Math.max(previous.right, share(end));
    else marks.push({ left: share(start), right: share(end) });
  }
  return marks;
}
