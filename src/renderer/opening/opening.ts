import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { formatList, safeText } from '../../shared/format.ts';
import type { FileHandle } from '../../shared/ipc/files.ts';
import type { Input } from '../../shared/ipc/index.ts';
import type { Progress } from '../../shared/job.ts';
import { runJob } from '../ipc.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { messageOf } from '../ui/toasts.ts';
import type { Reading } from './pace.ts';

interface Work {
  name: string;
  /** The first reading of the current stage, and the latest. */
  first: Reading;
  latest: Reading;
  cancel: () => void;
}

const readingOf = (progress: Progress): Reading => ({ ...progress, time: performance.now() / 1000 });

/** Analyses captures, one request after another, and opens each result. */
export const useOpening = defineStore('opening', () => {
  const workspace = useWorkspace();
  const work = shallowRef<Work | null>(null);
  const failure = shallowRef<{ name: string; message: string } | null>(null);
  let queue = Promise.resolve();

  function onProgress(progress: Progress): void {
    const current = work.value!;
    const latest = readingOf(progress);
    work.value = { ...current, latest, first: current.first.stage === latest.stage ? current.first : latest };
  }

  async function run(name: string, request: Input<'analysis.run'>): Promise<void> {
    const controller = new AbortController();
    const first = readingOf({ stage: 'Starting', done: 0, total: null, unit: 'steps' });
    work.value = { name, first, latest: first, cancel: () => controller.abort() };
    try {
      const { caseId, analysisId } = await runJob('analysis.run', request, { signal: controller.signal, onProgress });
      await workspace.openCase(caseId, analysisId);
    } catch (error) {
      if (!controller.signal.aborted) failure.value = { name, message: safeText(messageOf(error)) };
    } finally {
      work.value = null;
    }
  }

  function enqueue(names: string[], request: Input<'analysis.run'>): Promise<void> {
    failure.value = null;
    return (queue = queue.then(() => run(safeText(formatList(names, 1)), request)));
  }

  /** Several files are read as one capture. Without a case they get their own. */
  async function openFiles(files: FileHandle[], caseId: string | null = null): Promise<void> {
    if (files.length)
      await enqueue(
        files.map(({ name }) => name),
        { of: 'files', files, caseId },
      );
  }

  const openSample = (): Promise<void> => enqueue(['the sample'], { of: 'sample' });

  const openFollowed = (file: FileHandle, caseId: string | null): Promise<void> =>
    enqueue([file.name], { of: 'followed', file, caseId });

  function analyseAgain({ paperMode = false } = {}): Promise<void> {
    const names = workspace.analysis!.capture.files.map(({ name }) => name);
    return enqueue(names, { of: 'again', caseId: workspace.caseId!, analysisId: workspace.analysisId!, paperMode });
  }

  return { work, failure, openFiles, openSample, openFollowed, analyseAgain };
});
