import { analyzeCapture } from '../../../engine/jobs/analyze.ts';
import { resourcePath } from '../../../engine/paths.ts';
import { loadOverview, saveAnalysis, withStore } from '../../../engine/store/index.ts';
import { InputError } from '../../../shared/errors.ts';
import type { analysisChannels } from '../../../shared/ipc/analysis.ts';
import type { ValidInput } from '../../../shared/ipc/index.ts';
import type { Handlers } from '../types.ts';

async function pathsOf(request: ValidInput<'analysis.run'>): Promise<string[]> {
  if (request.of === 'files') return request.files;
  if (request.of === 'sample') return [resourcePath('sample', 'smart-building.pcap.gz')];
  const { capture } = await withStore((store) => loadOverview(store, request.caseId, request.analysisId));
  if (capture.files.some(({ path }) => path === '-')) {
    throw new InputError('This capture was read from standard input, so there is no file to analyse again.');
  }
  return capture.files.map(({ path }) => path);
}

export const analysisJobs: Handlers<typeof analysisChannels, 'job'> = {
  async 'analysis.run'(request, { signal, onProgress }) {
    const paperMode = request.of === 'again' && request.paperMode;
    const result = await analyzeCapture(await pathsOf(request), { signal, onProgress, paperMode });
    signal.throwIfAborted();
    onProgress({ stage: 'Saving the case', done: 0, total: null, unit: 'steps' });
    return withStore((store) => saveAnalysis(store, request.of === 'sample' ? null : request.caseId, result));
  },
};
