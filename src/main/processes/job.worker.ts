import { setTimeout } from 'node:timers/promises';
import { analyzeCapture } from '../../engine/jobs/analyze.ts';
import { startBackend } from '../../engine/model/backend.ts';
import { samplePath } from '../../engine/paths.ts';
import type { Progress } from '../../shared/job.ts';
import { jobHandlers } from '../handlers/jobs/index.ts';
import type { Dispatch } from '../handlers/types.ts';
import { notify, post, serve } from './serve.ts';

/** Figures that change faster cannot be read, and each repaint takes time from the job. */
const PROGRESS_EVERY_MS = 250;
const REHEARSE_AFTER_MS = 100;

/** Goes by the clock and not by a timer, which a busy job would never let fire. */
function progressSender(id: string): (progress: Progress) => void {
  let last = { stage: '', time: 0 };
  return (progress) => {
    const time = performance.now();
    if (progress.stage === last.stage && time - last.time < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, time };
    post({ type: 'progress', id, progress });
  };
}

// This process is started ahead of its job, so TensorFlow loads while nobody waits. If it then still waits, it
// rehearses: compiled code analyses a small capture in half the time. A failure is for the real job to report.
void startBackend();
const rehearsal = new AbortController();
process.parentPort.once('message', () => rehearsal.abort());
setTimeout(REHEARSE_AFTER_MS, null, { signal: rehearsal.signal })
  .then(() => analyzeCapture([samplePath()], { signal: rehearsal.signal }))
  .catch(() => {});

serve(({ id, name, input }, signal) =>
  (jobHandlers as Dispatch<'job'>)[name](input, {
    signal,
    notify,
    onProgress: progressSender(id),
    emit: (event) => post({ type: 'job-event', id, event }),
  }),
);
