import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_WINDOW_FLOWS } from '../../shared/following.ts';
import { plural } from '../../shared/format.ts';
import { examples, exitCodes, safeJson } from '../terminal.ts';

const QUIET_SECONDS = 10;
const WINDOW_FLOWS = { least: 1000, most: 2_000_000 };

interface WatchFlags {
  state?: string;
  fresh?: boolean;
  once?: boolean;
  maxFlows: number;
}

function flowCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= WINDOW_FLOWS.least && count <= WINDOW_FLOWS.most) return count;
  throw new InvalidArgumentError(`Give a whole number from ${WINDOW_FLOWS.least} to ${WINDOW_FLOWS.most}.`);
}

export function registerWatch(program: Command): void {
  program
    .command('watch')
    .description('follow a capture as it is written, and print findings as JSON lines')
    .argument('<path>', 'a growing file, a folder of rotated files, or a pipe; "-" is standard input')
    .option('--state <dir>', 'where to keep what a restart needs (default: in the data folder; for a pipe, nowhere)')
    .option('--fresh', 'forget what was read and reported before')
    .option('--once', 'read what is new in the files, and end')
    .option(
      '--max-flows <count>',
      'how much of the latest traffic is analysed together',
      flowCount,
      DEFAULT_WINDOW_FLOWS,
    )
    .addHelpText(
      'after',
      examples({
        'gct watch rotated/ >> findings.jsonl':
          'the files of tcpdump -G or dumpcap -b; a restart goes on where it stopped',
        'tcpdump -U -w - | gct watch -': 'a pipe',
      }),
    )
    .action(watch);
}

/** Resolves only once the lines are written, so that what a closed pipe refused is sent again after a restart. */
const printLines = (values: object[]): Promise<void> =>
  new Promise((resolve) => {
    process.stdout.write(values.map((value) => `${safeJson(value)}\n`).join(''), (error) => error ?? resolve());
  });

async function watch(path: string, flags: WatchFlags): Promise<void> {
  const stopping = new AbortController();
  // A second signal kills.
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stopping.abort(name));
  const { followCapture, isPipe, stateFolderOf } = await import('../../engine/jobs/follow.ts');
  const state = flags.state ?? (isPipe(path) ? undefined : stateFolderOf(path, 'cli'));
  if (process.stderr.isTTY && !flags.once) console.error('Findings are printed as they arise. Ctrl-C stops.');
  const status = await followCapture(path, {
    ...flags,
    state,
    signal: stopping.signal,
    quietSeconds: QUIET_SECONDS,
    onEvents: printLines,
    onResume: ({ length }) =>
      console.error(`Going on from an earlier run, which reported ${plural(length, 'finding')}. --fresh starts again.`),
  });
  console.error(`Stopped after ${plural(status?.packets ?? 0, 'packet')}.`);
  // A read of a silent named pipe cannot be cancelled, and would keep the process alive.
  if (stopping.signal.aborted) setTimeout(() => process.kill(process.pid, stopping.signal.reason), 1000).unref();
  if (status?.unanalysable) process.exitCode = exitCodes.badInput;
}
