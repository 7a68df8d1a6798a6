import { setImmediate } from 'node:timers/promises';
import { analyzeCapture } from '../../../engine/jobs/analyze.ts';
import { samplePath } from '../../../engine/paths.ts';
import type { AnalysisResult } from '../../../engine/results/tables.ts';
import { loadOverview, saveAnalysis, withStore } from '../../../engine/store/index.ts';
import { InputError } from '../../../shared/errors.ts';
import type { analysisChannels } from '../../../shared/ipc/analysis.ts';
import type { ValidInput } from '../../../shared/ipc/index.ts';
import type { JobContext } from '../../../shared/job.ts';
import type { Handlers } from '../types.ts';

type Request = ValidInput<'analysis.run'>;

async function pathsOf(request: Exclude<Request, { of: 'followed' }>): Promise<string[]> {
  if (request.of === 'files') return request.files;
  if (request.of === 'sample') return [samplePath()];
  const { capture } = await withStore((store) => loadOverview(store, request.caseId, request.analysisId));
  if (capture.files.some(({ path }) => path === '-')) {
    throw new InputError(
      'This capture was read from a pipe or while it was written, so there is no file to analyse again.',
    );
  }
  return capture.files.map(({ path }) => path);
}

async function analyse(request: Request, context: JobContext): Promise<AnalysisResult> {
  if (request.of === 'followed') {
    const { analyzeFollowed, stateFolderOf } = await import('../../../engine/jobs/follow.ts');
    return analyzeFollowed(request.file, stateFolderOf(request.file, 'app'), context);
  }
  return analyzeCapture(await pathsOf(request), { ...context, paperMode: request.of === 'again' && request.paperMode });
}

export const analysisJobs: Handlers<typeof analysisChannels, 'job'> = {
  async 'analysis.run'(request, { signal, onProgress }) {
    const result = await analyse(request, { signal, onProgress });
    // A cancellation that came while the analysis was busy is heard before a case is made.
    await setImmediate();
    signal.throwIfAborted();
    onProgress({ stage: 'Saving the case', done: 0, total: null, unit: 'steps' });
    return withStore((store) => saveAnalysis(store, request.of === 'sample' ? null : request.caseId, result));
  },
};
