import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** A command line, given an empty folder that it may write to. */
export type Command = (scratch: string) => string[];

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

const CLI = resolve(import.meta.dirname, '../../out/cli/gct.js');

export const gct =
  (...args: string[]): Command =>
  (scratch) => [process.execPath, CLI, ...args.map((arg) => arg.replace('$SCRATCH', scratch))];

export const isInstalled = (program: string): boolean => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;

function measure(command: Command): Cost {
  const scratch = mkdtempSync(join(tmpdir(), 'gct-bench-run-'));
  try {
    const [usage, args] = [join(scratch, 'usage'), command(scratch)];
    const start = performance.now();
    const { status, stderr, error } = spawnSync('time', ['-f', '%U %S %M', '-o', usage, ...args], {
      env: { ...process.env, GCT_DATA_DIR: join(scratch, 'data') },
      stdio: ['ignore', 'ignore', 'pipe'],
      maxBuffer: Infinity,
    });
    const seconds = (performance.now() - start) / 1000;
    if (error) throw new Error('The benchmark needs GNU time, to measure memory.', { cause: error });
    if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr.subarray(-500)}`);
    const [user, system, kilobytes] = readFileSync(usage, 'utf8').split(' ').map(Number);
    return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The medians of each command. They take turns, so that a change in the machine's speed meets them all. */
export function race(commands: Command[], runs: number): Cost[] {
  const rounds = Array.from({ length: runs }, () => commands.map(measure));
  return commands.map((_, index) => {
    const middle = (key: keyof Cost): number => median(rounds.map((round) => round[index][key]));
    return { seconds: middle('seconds'), cpuSeconds: middle('cpuSeconds'), megabytes: middle('megabytes') };
  });
}

export const COST_HEADER = `${'wall s'.padStart(8)}${'CPU s'.padStart(8)}${'peak MB'.padStart(9)}${'ratio'.padStart(8)}`;

export const formatCost = ({ seconds, cpuSeconds, megabytes }: Cost, ratio: number): string =>
  seconds.toFixed(2).padStart(8) +
  cpuSeconds.toFixed(2).padStart(8) +
  megabytes.toFixed(0).padStart(9) +
  ratio.toFixed(2).padStart(8);
