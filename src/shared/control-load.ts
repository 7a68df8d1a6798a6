import type { ControlLink, ControlLoad } from './analysis.ts';
import { formatBytes, formatDuration, formatRate } from './format.ts';

/** A rate over less time than this says nothing. */
const MIN_SECONDS = 5;

function describeLoad({ bytes, seconds, pollSeconds }: ControlLoad): string {
  const volume =
    seconds < MIN_SECONDS
      ? formatBytes(bytes)
      : `${formatRate(bytes / seconds, 'bytes')} for ${formatDuration(seconds)}`;
  return `${volume}, ${pollSeconds === null ? 'no polling' : `polled every ${formatDuration(pollSeconds)}`}`;
}

/** An industrial link's volume, duration and polling beside its baseline's; null if there is no baseline. */
export function againstBaseline({
  baseline,
  bytes,
  start,
  end,
  pollSeconds,
}: ControlLink): { now: string; usual: string } | null {
  if (!baseline) return null;
  const usual = baseline === 'new' ? 'This link is not in the baseline' : describeLoad(baseline);
  return { now: describeLoad({ bytes, seconds: end - start, pollSeconds }), usual };
}
