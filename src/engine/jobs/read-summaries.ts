import { setImmediate } from 'node:timers/promises';
import type { Capture } from '../../shared/analysis.ts';
import { isAlert } from '../../shared/attack-types.ts';
import { formatList } from '../../shared/format.ts';
import { listInputs, UnusableInput, type Input } from '../capture/inputs.ts';
import { openInput } from '../capture/open-input.ts';
import { combine } from '../summaries/combine.ts';
import type { Recording } from '../summaries/part.ts';
import { isSummary } from '../summaries/signature.ts';
import { readSummaries, type SummaryFile } from '../summaries/summary-file.ts';
import { recordCaptures, type ReadOptions } from './read-graph.ts';

const PROBE_BYTES = 4096;
const NAMED = 5;

/** A recording for each summary among the paths, and one without a site for all the captures. */
export async function readRecordings(paths: string[], options: ReadOptions): Promise<Recording[]> {
  const skipped: string[] = [];
  const inputs = listInputs(paths, (name) => skipped.push(name));
  const { true: summaries = [], false: others = [] } = Object.groupBy(inputs, (input) => String(isSummary(input)));
  const recordings: Recording[] = [];
  for (const summary of readSummaries(summaries.map(({ path }) => path))) {
    const { capture, limits } = summary.reading;
    const reading = { ...summary.reading, capture: { ...capture, files: [summary.file] } };
    recordings.push({ ...summary, reading: { ...reading, limits: [...limits, ...ownAlerts(summary)] } });
    options.onProgress?.({
      stage: 'Reading summaries',
      done: recordings.length,
      total: summaries.length,
      unit: 'steps',
    });
    await setImmediate();
    options.signal?.throwIfAborted();
  }

  const captures: string[] = [];
  for (const input of summaries.length > 0 ? others : []) {
    if (input.folder && !(await isCapture(input))) skipped.push(input.name);
    else captures.push(input.path);
  }
  if (summaries.length === 0 || captures.length > 0) {
    const { recorder, traffic, reading } = await recordCaptures(summaries.length > 0 ? captures : paths, options);
    recordings.push({ traffic, reading, askedNames: recorder.askedNames(), site: '' });
  }
  if (summaries.length > 0 && skipped.length > 0) {
    recordings[0].reading.limits.push(`Left out, as neither a capture nor a summary: ${formatList(skipped, NAMED)}.`);
  }
  return recordings;
}

export async function readWithSummaries(paths: string[], options: ReadOptions): Promise<Omit<Recording, 'site'>> {
  const combined = combine(await readRecordings(paths, options), options);
  combined.reading.limits.unshift(
    'Summaries hold no packets. Apply filters to the captures at the site; frames are numbered on through all files.',
  );
  return combined;
}

export type SummaryInspection = Pick<SummaryFile, 'file' | 'site' | 'local'> & {
  capture: Capture;
  flows: number;
  packetsLeftOut: number;
};

/** What each summary says of itself. Null unless the paths are all summaries. */
export function inspectSummaries(paths: string[]): SummaryInspection[] | null {
  const inputs = listInputs(paths, () => {});
  if (inputs.length === 0 || !inputs.every(isSummary)) return null;
  return Array.from(readSummaries(inputs.map(({ path }) => path)), ({ file, site, local, reading, traffic }) => ({
    ...{ file, site, local, capture: reading.capture },
    flows: traffic.flows.count,
    packetsLeftOut: reading.packetsLeftOut ?? 0,
  }));
}

/** Where traffic was left out, the centre may not come to all that the site found. */
function ownAlerts({ local, reading }: SummaryFile): string[] {
  const titles = reading.packetsLeftOut ? (local?.findings.filter(isAlert).map(({ title }) => title) ?? []) : [];
  return titles.length > 0 ? [`With all its traffic, the site itself found: ${formatList(titles, NAMED)}.`] : [];
}

async function isCapture(input: Input): Promise<boolean> {
  try {
    (await openInput(input, { chunkBytes: PROBE_BYTES })).close();
    return true;
  } catch (error) {
    if (error instanceof UnusableInput) return false;
    throw error;
  }
}
