import { shallowReactive } from 'vue';
import { safeText } from '../../shared/format.ts';
import type { JobContext, Progress } from '../../shared/job.ts';
import { messageOf } from '../ui/index.ts';

/** One job at a time, with its progress and its failure. A cancelled one has neither a result nor a failure. */
export interface Task {
  progress: Progress | null;
  failure: string | null;
  cancel: () => void;
  dismiss: () => void;
  run: <Result>(job: (context: JobContext) => Promise<Result>) => Promise<Result | undefined>;
}

export function createTask(): Task {
  const task: Task = shallowReactive<Task>({
    progress: null,
    failure: null,
    cancel() {},
    dismiss: () => (task.failure = null),
    async run(job) {
      task.cancel();
      const controller = new AbortController();
      const { signal } = controller;
      task.cancel = () => {
        controller.abort();
        task.progress = null;
      };
      task.failure = null;
      task.progress = { stage: 'Starting', done: 0, total: null, unit: 'steps' };
      try {
        const result = await job({ signal, onProgress: (progress) => signal.aborted || (task.progress = progress) });
        return signal.aborted ? undefined : result;
      } catch (error) {
        if (!signal.aborted) task.failure = safeText(messageOf(error));
        return undefined;
      } finally {
        if (!signal.aborted) task.progress = null;
      }
    },
  });
  return task;
}
