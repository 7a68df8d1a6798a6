import { KeyIndex } from '../traffic/key-index.ts';
import type { SliceColumns } from '../traffic/traffic.ts';
import { areConcurrent, type Period } from './part.ts';

/** Sensors' clocks may differ by this much. */
const SKEW_SECONDS = 2;

/** When each end of each conversation was heard, and by which part: what tells that two sensors saw the same packets. */
export class Sightings {
  private readonly index = new KeyIndex();
  private readonly flows: number[] = [];
  private readonly periods: Period[] = [];

  /** `speaker` stands for one end of a conversation. */
  add(speaker: number, { second, span }: SliceColumns, slice: number, flow: number, period: Period): void {
    const last = Math.floor((second[slice] + span[slice] - 1) / SKEW_SECONDS);
    for (let step = Math.floor(second[slice] / SKEW_SECONDS); step <= last; step++) {
      const row = this.index.internWords(speaker, step, 0, 0);
      this.flows[row] = flow;
      this.periods[row] = period;
    }
  }

  /** The merged flow in which another sensor heard the speaker at that time, or -1. */
  find(speaker: number, { second }: SliceColumns, slice: number, period: Period): number {
    const step = Math.floor(second[slice] / SKEW_SECONDS);
    for (const near of [step, step - 1, step + 1]) {
      const row = this.index.findWords(speaker, near, 0, 0);
      if (row >= 0 && areConcurrent(this.periods[row], period)) return this.flows[row];
    }
    return -1;
  }
}
