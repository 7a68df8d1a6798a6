import type { Analysis } from '../../shared/analysis.ts';
import type { DeviceGraph } from './device-graph.ts';

type Timeline = Analysis['timeline'];

const MOST_BUCKETS = 600;
const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200, 86_400];
const YEAR = 365 * 86_400;

export function timelineOf(graph: DeviceGraph): Timeline {
  const { slices } = graph.traffic;
  const { first, last } = mainPeriod(graph);
  const length = last - first + 1;
  const step =
    STEPS.find((seconds) => length / seconds < MOST_BUCKETS) ?? Math.ceil(length / MOST_BUCKETS / 86_400) * 86_400;
  const start = first - (first % step);
  const count = slices.count === 0 ? 0 : Math.floor((last - start) / step) + 1;
  const axis = { start, step };
  const packets = new Float64Array(count);
  const bytes = new Float64Array(count);
  for (let slice = 0; slice < slices.count; slice++) {
    spread(graph, axis, packets, slice, slices.packets[2 * slice] + slices.packets[2 * slice + 1]);
    spread(graph, axis, bytes, slice, slices.bytes[2 * slice] + slices.bytes[2 * slice + 1]);
  }
  return { start, step, packets: Array.from(packets, Math.round), bytes: Array.from(bytes, Math.round) };
}

/** Adds a flow's packets, or one side's, to buckets on the timeline's axis. */
export function addToTimeline(
  graph: DeviceGraph,
  timeline: Timeline,
  buckets: number[],
  flow: number,
  side?: number,
): void {
  const { packets } = graph.traffic.slices;
  const { starts, rows } = graph.slicesOfFlow;
  for (let at = starts[flow]; at < starts[flow + 1]; at++) {
    const slice = rows[at];
    spread(
      graph,
      timeline,
      buckets,
      slice,
      side === undefined ? packets[2 * slice] + packets[2 * slice + 1] : packets[2 * slice + side],
    );
  }
}

/** A device that sets its clock in mid-capture leaves a few packets decades away; they go in the edge bucket. */
function mainPeriod({ traffic: { slices }, start, end }: DeviceGraph): { first: number; last: number } {
  if (end - start < YEAR || slices.count === 0) return { first: Math.floor(start), last: Math.floor(end) };
  const seconds = slices.second.slice(0, slices.count).sort();
  const middle = seconds[seconds.length >> 1];
  const near = seconds.filter((second) => Math.abs(second - middle) < YEAR / 2);
  return { first: near[0], last: near[near.length - 1] };
}

function spread(
  { traffic }: DeviceGraph,
  { start, step }: Pick<Timeline, 'start' | 'step'>,
  buckets: Float64Array | number[],
  slice: number,
  amount: number,
): void {
  const { slices, flows } = traffic;
  const from = slices.second[slice];
  const last = buckets.length - 1;
  if (slices.span[slice] === 1) {
    buckets[Math.max(0, Math.min(last, Math.floor((from - start) / step)))] += amount;
    return;
  }
  const span = Math.max(1, Math.min(slices.span[slice], Math.ceil(flows.end[slices.flow[slice]] - from)));
  for (let second = from; second < from + span;) {
    const bucket = Math.floor((second - start) / step);
    const until = Math.min(from + span, start + (bucket + 1) * step);
    buckets[Math.max(0, Math.min(last, bucket))] += (amount * (until - second)) / span;
    second = until;
  }
}
