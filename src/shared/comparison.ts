export const CHANGES = ['new', 'gone', 'changed'] as const;
export type Change = (typeof CHANGES)[number];

/** A device, link or service that differs between two captures. */
export interface Difference {
  change: Change;
  title: string;
  /** What it is or, if it changed, how. */
  details: string[];
  /** The host to inspect, in the capture that is compared; null if it is not there. */
  host: string | null;
  bytesBefore: number;
  bytesAfter: number;
}

export interface Differences {
  counts: Record<Change | 'same', number>;
  /** New, then gone, then changed; the largest of each first. The counts include any that were cut off. */
  items: Difference[];
}

export const PARTS = ['devices', 'links', 'services'] as const;
export type Part = (typeof PARTS)[number];
export type Comparison = Record<Part, Differences>;
