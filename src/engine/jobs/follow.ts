// Following is the ordinary analysis, run again and again on a window of the latest traffic.
import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError } from '../../shared/errors.ts';
import { DEFAULT_WINDOW_FLOWS, type FollowingStatus } from '../../shared/following.ts';
import type { JobContext } from '../../shared/job.ts';
import { listInputs, STANDARD_INPUT } from '../capture/inputs.ts';
import { Checkpoint } from '../following/checkpoint.ts';
import { FollowedFiles, noPlaces } from '../following/followed-files.ts';
import { followPipe } from '../following/followed-pipe.ts';
import { TrafficWindow } from '../following/traffic-window.ts';
import { dataPath } from '../paths.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { decodeSummary, encodeSummary } from '../summaries/summary-file.ts';
import { Analyser } from './following/analyser.ts';
import { Follower, type FollowOptions } from './following/follower.ts';

/** The default folder for what a follower keeps. The app and the command line each have their own. */
export function stateFolderOf(path: string, follower: 'app' | 'cli'): string {
  listInputs([path], () => {});
  return dataPath('following', `${follower}-${hash('sha256', realpathSync(path)).slice(0, 16)}`);
}

export const isPipe = (path: string): boolean => listInputs([path], () => {}).some(({ stats }) => !stats);

/** Follows a file, folder or pipe. It returns, with everything reported and kept, when the signal aborts or a pipe ends. */
export async function followCapture(path: string, options: FollowOptions): Promise<FollowingStatus | null> {
  const [pipe] = listInputs([path], () => {}).filter(({ stats }) => !stats);
  const checkpoint = options.state === undefined ? null : new Checkpoint(resolve(options.state));
  const release = checkpoint?.claim();
  try {
    if (options.fresh) checkpoint?.clear();
    const follower = new Follower(await Analyser.load(), checkpoint, options);
    await follower.resume();
    const attend = (): Promise<void> => follower.attend();
    try {
      await (pipe ? followPipe(pipe, follower.window, attend, options.signal) : follower.followFiles(path));
    } catch (error) {
      // What came before the damage is still reported.
      if (error instanceof InputError) await follower.finish();
      throw error;
    }
    return await follower.finish();
  } finally {
    release?.();
  }
}

/** The analysis of what a follower's window holds now, as of a summary. The follower is not disturbed. */
export async function analyzeFollowed(path: string, state: string, context: JobContext = {}): Promise<AnalysisResult> {
  const stored = new Checkpoint(state).readWindow();
  const window = new TrafficWindow(DEFAULT_WINDOW_FLOWS, stored?.halves);
  const files = new FollowedFiles(path, stored?.places ?? noPlaces(), window, {
    ...context,
    notify() {},
    isFinished: false,
  });
  while (!(await files.readNew())) {
    context.signal?.throwIfAborted();
    window.turn();
  }
  const whole = window.whole();
  if (!whole) throw new InputError('No packet has arrived yet.');
  const summary = decodeSummary(`${basename(path)} (followed)`, encodeSummary({ ...whole, local: null }));
  const capture = { ...summary.reading.capture, files: [{ ...summary.file, path: STANDARD_INPUT }] };
  return (await Analyser.load()).analyse({ ...summary, reading: { ...summary.reading, capture } });
}
