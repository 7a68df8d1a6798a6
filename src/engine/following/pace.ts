/** A flood is to be reported within 5 s: after the analysis that just missed it, a rest, and the next analysis. */
const ROUND_SECONDS = 3.5;
const LEAST_REST_SECONDS = 0.4;

/** How long to rest after an analysis that took `cost` seconds: so that it takes a fifth of a core, if time allows. */
export const restAfter = (cost: number): number =>
  Math.max(LEAST_REST_SECONDS, cost / 2, Math.min(4 * cost, ROUND_SECONDS - 2 * cost));
