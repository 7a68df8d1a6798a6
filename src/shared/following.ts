// What following a capture tells its listener.
import type { Analysis, Finding } from './analysis.ts';

/** A finding without the parts that only mean something beside its analysis. */
export type LiveFinding = Omit<Finding, 'series' | 'selector'>;

export interface FindingEvent {
  /** "withdrawn": later traffic has shown that it was none. */
  event: 'new' | 'updated' | 'withdrawn';
  /** Counts on through restarts. */
  sequence: number;
  /** Stays the same through all updates, which `finding.id` need not. */
  id: string;
  /** When it began. Once old traffic has left the window, `finding.start` can be later. */
  since: number;
  finding: LiveFinding;
}

/** Some traffic was not read, or not understood. */
export interface NoticeEvent {
  event: 'notice';
  text: string;
}

export interface FollowingStatus {
  /** All that were read, also before a restart. */
  packets: number;
  /** The rest is about the traffic in the window. */
  packetsInWindow: number;
  firstTime: string | null;
  lastTime: string | null;
  devices: number;
  flows: number;
  timeline: Analysis['timeline'];
  unanalysable: string | null;
}

export const DEFAULT_WINDOW_FLOWS = 200_000;
