import type { DeviceGraph } from '../graph/device-graph.ts';
import { openingHalf, sum } from './flows.ts';

export interface Span {
  start: number;
  end: number;
}

/** Sums by second. Most amounts fall in the same second as the one before. */
class SecondSums {
  private readonly sums = new Map<number, { amount: number }>();
  private second = NaN;
  private latest = { amount: 0 };

  add(second: number, amount: number): void {
    if (second !== this.second) {
      this.second = second;
      const known = this.sums.get(second);
      this.latest = known ?? { amount: 0 };
      if (!known) this.sums.set(second, this.latest);
    }
    this.latest.amount += amount;
  }

  inOrder(): [seconds: Float64Array, amounts: Float64Array] {
    const seconds = new Float64Array([...this.sums.keys()]).sort();
    const amounts = new Float64Array(seconds.length);
    for (let at = 0; at < seconds.length; at++) amounts[at] = this.sums.get(seconds[at])!.amount;
    return [seconds, amounts];
  }
}

/** An amount, such as packets or requests, second by second. */
export class Activity {
  readonly total: number;
  private readonly seconds: Float64Array;
  private readonly amounts: Float64Array;

  private constructor(bySecond: SecondSums) {
    [this.seconds, this.amounts] = bySecond.inOrder();
    this.total = sum(this.amounts, (amount) => amount);
  }

  /** Spreads each flow's amount, by default its opener's packets, over the seconds in which the opener sent. */
  static of(graph: DeviceGraph, flowRows: number[], amountOf?: (flow: number) => number): Activity {
    const { flows, slices } = graph.traffic;
    const bySecond = new SecondSums();
    const { starts, rows } = graph.slicesOfFlow;
    for (const flow of flowRows) {
      const half = openingHalf(graph, flow);
      const weight = amountOf ? amountOf(flow) / flows.packets[half] : 1;
      for (let at = starts[flow]; at < starts[flow + 1]; at++) {
        const slice = rows[at];
        const packets = slices.packets[2 * slice + (half & 1)];
        const steps = Math.min(packets, slices.span[slice]);
        for (let step = 0; step < steps; step++) {
          const second = slices.second[slice] + Math.floor((step * slices.span[slice]) / steps);
          bySecond.add(second, (packets * weight) / steps);
        }
      }
    }
    return new Activity(bySecond);
  }

  /** Counts each flow, or its amount, at the moment it began. */
  static ofStarts(
    { traffic: { flows } }: DeviceGraph,
    flowRows: number[],
    amountOf = (_flow: number): number => 1,
  ): Activity {
    const bySecond = new SecondSums();
    for (const flow of flowRows) {
      const second = Math.floor(flows.start[flow]);
      bySecond.add(second, amountOf(flow));
    }
    return new Activity(bySecond);
  }

  /** The most within any `width` seconds. */
  busiest(width: number): number {
    let most = 0;
    this.slide(width, (amount) => (most = Math.max(most, amount)));
    return most;
  }

  during({ start, end }: Span): number {
    return this.amounts.reduce(
      (total, amount, at) => total + (this.seconds[at] >= start && this.seconds[at] < end ? amount : 0),
      0,
    );
  }

  /** The times at which `width` seconds held at least `level`. */
  spansAbove(level: number, width: number): Span[] {
    const spans: Span[] = [];
    this.slide(width, (amount, start, end) => {
      if (amount < level) return;
      const last = spans.at(-1);
      if (last && start <= last.end) last.end = end + 1;
      else spans.push({ start, end: end + 1 });
    });
    return spans;
  }

  /** Runs of activity. A pause ends one if it is over half a minute, and long beside the usual pause. */
  episodes(): (Span & { amount: number })[] {
    const pauses = this.seconds.slice(1).map((second, index) => second - this.seconds[index]);
    const longPause = Math.max(30, 10 * (pauses.sort()[pauses.length >> 1] ?? 0));
    const episodes: (Span & { amount: number })[] = [];
    this.seconds.forEach((second, index) => {
      const last = episodes.at(-1);
      if (!last || second - last.end > longPause)
        episodes.push({ start: second, end: second + 1, amount: this.amounts[index] });
      else {
        last.end = second + 1;
        last.amount += this.amounts[index];
      }
    });
    return episodes;
  }

  private slide(width: number, visit: (amount: number, start: number, end: number) => void): void {
    const { seconds, amounts } = this;
    for (let first = 0, last = 0, amount = 0; last < seconds.length; last++) {
      amount += amounts[last];
      while (seconds[first] <= seconds[last] - width) amount -= amounts[first++];
      visit(amount, seconds[first], seconds[last]);
    }
  }
}

/** A capture of a second or two cannot fill a window of ten, so a limit for one shrinks with it, up to a point. */
export const shareOf10s = ({ start, end }: DeviceGraph): number => Math.min(1, Math.max(0.15, (end - start) / 10));

/** The flows that ran during any of the spans, which are in order. */
export function flowsDuring({ traffic: { flows } }: DeviceGraph, flowRows: number[], spans: Span[]): number[] {
  return flowRows.filter((flow) => {
    let low = 0;
    let high = spans.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spans[middle].end < flows.start[flow]) low = middle + 1;
      else high = middle;
    }
    return low < spans.length && spans[low].start <= flows.end[flow];
  });
}

/** From the first to the last packet of the flows' openers; answers can trail long after. */
export function spanOf(graph: DeviceGraph, flowRows: number[]): Span {
  const { flows, slices } = graph.traffic;
  const { starts, rows } = graph.slicesOfFlow;
  let start = Infinity;
  let end = -Infinity;
  for (const flow of flowRows) {
    const half = openingHalf(graph, flow);
    start = Math.min(start, flows.start[flow]);
    if (flows.end[flow] <= end) continue;
    let at = starts[flow + 1] - 1;
    while (at >= starts[flow] && slices.packets[2 * rows[at] + (half & 1)] === 0) at--;
    const last = at < starts[flow] ? 0 : rows[at];
    const lastSent = flows.packets[half] === 1 ? flows.start[flow] : slices.second[last] + slices.span[last];
    end = Math.max(end, Math.min(flows.end[flow], lastSent));
  }
  return { start, end: Math.max(start, end) };
}

/** Over rows of any table with times. */
export const spanOfRows = (table: { start: Float64Array; end: Float64Array }, rows: number[]): Span => ({
  start: rows.reduce((start, row) => Math.min(start, table.start[row]), Infinity),
  end: rows.reduce((end, row) => Math.max(end, table.end[row]), 0),
});
