import { formatBytes, formatDuration, formatRate } from '../../shared/format.ts';
import type { Progress } from '../../shared/job.ts';

/** Progress as it stood at a time, in seconds. */
export interface Reading extends Progress {
  time: number;
}

/** A rate taken over less time than this jumps about. */
const SETTLING_SECONDS = 0.15;

/** "120 MB of 1 GB · 480 MB/s · 1.8 s left", from the first and the latest reading of one stage. */
export function describePace(first: Reading, { done, total, unit, time }: Reading): string {
  const rate = time - first.time >= SETTLING_SECONDS ? (done - first.done) / (time - first.time) : 0;
  const parts: string[] = [];
  if (unit === 'bytes') parts.push(total ? `${formatBytes(done)} of ${formatBytes(total)}` : formatBytes(done));
  if (rate > 0 && unit !== 'steps') parts.push(formatRate(rate, unit));
  if (rate > 0 && total && done < total) parts.push(`${formatDuration(Math.ceil((total - done) / rate))} left`);
  return parts.join(' · ');
}
