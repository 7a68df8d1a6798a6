import { KeyIndex } from '../traffic/key-index.ts';
import type { SliceColumns } from '../traffic/traffic.ts';
import { areConcurrent, type Period } from './part.ts';

/** Sensors' clocks may differ by this much. */
const SKEW_SECONDS = 2;
/** A slice is filed under the first of these steps of time that is as long as it, so each takes one row. */
const STEPS = [SKEW_SECONDS, 10, 60];

/** When each end of each conversation was heard, and by which part: what tells that two sensors saw the same packets. */
export class Sightings {
  private readonly index = new KeyIndex();
  private readonly flows: number[] = [];
  private readonly periods: Period[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  /** `speaker` stands for one end of a conversation. */
  add(speaker: number, { second, span }: SliceColumns, slice: number, flow: number, period: Period): void {
    const step = STEPS.find((seconds) => seconds >= span[slice])!;
    const row = this.index.internWords(speaker, Math.floor(second[slice] / step), step, 0);
    this.flows[row] = flow;
    this.periods[row] = period;
    this.starts[row] = Math.min(this.starts[row] ?? Infinity, second[slice]);
    this.ends[row] = Math.max(this.ends[row] ?? 0, second[slice] + span[slice]);
  }

  /** The merged flow in which another sensor heard the speaker at that time, or -1. */
  find(speaker: number, { second }: SliceColumns, slice: number, period: Period): number {
    const time = second[slice];
    for (const step of STEPS) {
      for (const offset of [0, -1, 1]) {
        const row = this.index.findWords(speaker, Math.floor(time / step) + offset, step, 0);
        const isNear = row >= 0 && time >= this.starts[row] - SKEW_SECONDS && time < this.ends[row] + SKEW_SECONDS;
        if (isNear && areConcurrent(this.periods[row], period)) return this.flows[row];
      }
    }
    return -1;
  }
}
