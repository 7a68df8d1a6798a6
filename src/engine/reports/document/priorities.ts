/** What a ticket can least do without comes first. Each further entry of a list adds to its number. */
export const PRIORITY = {
  verdictOnCapture: 0,
  facts: 2,
  summary: 4,
  overview: 6,
  doNow: 10,
  doNot: 11,
  filter: 16,
  file: 17,
  who: 18,
  impact: 20,
  evidence: 21,
  limits: 23,
  notes: 24,
  timeline: 40,
  context: 44,
  provenance: 46,
  techniques: 48,
  scada: 52,
  model: 56,
  containment: 64,
  pictures: 70,
};

/** Later findings give way to earlier ones, but slowly enough that many get a line before one gets everything. */
export const rankPenalty = (rank: number): number => 10 * Math.log2(1 + rank);
