import type { Reading } from '../decode/read-packets.ts';
import type { AskedNames } from '../traffic/domain-recorder.ts';
import type { Traffic } from '../traffic/traffic.ts';

/** What one sensor recorded over a stretch of time. */
export interface Part {
  traffic: Traffic;
  askedNames: AskedNames;
}

/** A part, and the account of the frames behind it. */
export interface Recording extends Part {
  /** The empty name is a site too. */
  site: string;
  reading: Reading;
}

export interface Period {
  start: number;
  end: number;
}

export function periodOf({ traffic: { flows } }: Part): Period {
  const period = { start: Infinity, end: -Infinity };
  for (let flow = 0; flow < flows.count; flow++) {
    period.start = Math.min(period.start, flows.start[flow]);
    period.end = Math.max(period.end, flows.end[flow]);
  }
  return period;
}

/** Files of one sensor touch, or overlap by the moment that frames are reordered in. Those of two overlap by more. */
export function areConcurrent(first: Period, second: Period): boolean {
  const overlap = Math.min(first.end, second.end) - Math.max(first.start, second.start);
  return overlap >= 0 && overlap >= Math.min(1, (first.end - first.start) / 2, (second.end - second.start) / 2);
}
