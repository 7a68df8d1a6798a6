import type { JobContext, Progress } from '../shared/job.ts';

interface ProgressLine {
  show: (progress: Progress) => void;
  clear: () => void;
}

function amount({ done, total, unit }: Progress): string {
  const count = (value: number): string => (unit === 'bytes' ? (value / 1e6).toFixed(0) : String(value));
  return `${count(done)}${total === null ? '' : `/${count(total)}`} ${unit === 'bytes' ? 'MB' : unit}`;
}

async function openProgressLine(): Promise<ProgressLine> {
  const { SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({ format: '{stage} {bar} {amount}', barsize: 24, clearOnComplete: true, linewrap: true });
  return {
    show(progress) {
      const share = progress.total ? progress.done / progress.total : 0;
      const words = { stage: progress.stage, amount: amount(progress) };
      if (bar.isActive) bar.update(share, words);
      else bar.start(1, share, words);
    },
    clear: () => bar.stop(),
  };
}

/** Runs a job with its progress on standard error, if that is a terminal. Ctrl-C aborts it; a second one kills it. */
export async function withProgress<T>(job: (context: Required<JobContext>) => T | Promise<T>): Promise<T> {
  const line = process.stderr.isTTY ? await openProgressLine() : null;
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const result = await job({ signal: interruption.signal, onProgress: (progress) => line?.show(progress) });
    interruption.signal.throwIfAborted();
    return result;
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    line?.clear();
  }
}
