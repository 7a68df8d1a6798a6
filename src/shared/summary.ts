import type { CaptureFile } from './analysis.ts';

/** The `format` of a summary among an analysis's files. */
export const SUMMARY_FORMAT = 'summary';

export const hasSummaries = (files: CaptureFile[]): boolean => files.some(({ format }) => format === SUMMARY_FORMAT);

export const NO_PACKETS_IN_SUMMARIES =
  'A summary holds flows and counts, but no packets. Open the capture that it was made from, or apply the filter of a finding to it in Wireshark.';
