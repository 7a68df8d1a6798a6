import type { DeviceGraph } from '../../graph/device-graph.ts';

const WINDOW_SECONDS = 10;

/**
 * By link: no ten seconds hold more of its flows' amounts than this. It reads the flows in order of arrival, which
 * costs a fraction of gathering each link's own.
 */
export function peakBounds(graph: DeviceGraph, rows: number[], amountOf: (flow: number) => number): Float64Array {
  const { start, end } = graph.traffic.flows;
  const column = (): Float64Array => new Float64Array(graph.links.count);
  // A brief flow that reaches into a window began in one of the latest three steps.
  const [step, latest, before, earliest, peak, lasting] = Array.from({ length: 6 }, column);
  for (const flow of rows) {
    const link = graph.flowLink[flow];
    const steps = Math.floor(start[flow] / WINDOW_SECONDS) - step[link];
    if (steps < 0 || end[flow] - start[flow] >= WINDOW_SECONDS - 1) {
      lasting[link] += amountOf(flow);
      continue;
    }
    if (steps > 0) {
      earliest[link] = steps === 1 ? before[link] : steps === 2 ? latest[link] : 0;
      before[link] = steps === 1 ? latest[link] : 0;
      latest[link] = 0;
      step[link] += steps;
    }
    latest[link] += amountOf(flow);
    peak[link] = Math.max(peak[link], latest[link] + before[link] + earliest[link]);
  }
  return peak.map((amount, link) => amount + lasting[link]);
}
