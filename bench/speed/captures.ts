// The benchmarks' inputs. They are kept in a temporary folder, since making them takes longer than reading them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeLargeCapture, type LargeMode } from '../generator/large.ts';

export const CAPTURE_FOLDER = join(tmpdir(), 'gct-bench');

function kept(name: string, write: (path: string) => void): string {
  const path = join(CAPTURE_FOLDER, name);
  if (existsSync(path)) return path;
  console.error(`Making ${path}...`);
  mkdirSync(CAPTURE_FOLDER, { recursive: true });
  const partial = `${path}.partial`;
  rmSync(partial, { recursive: true, force: true });
  write(partial);
  renameSync(partial, path);
  return path;
}

export const generated = (mode: LargeMode, bytes: number): string =>
  kept(`${mode}-${bytes / 1e6}MB.pcap`, (path) => writeLargeCapture(path, mode, bytes));

/** The mixed capture after a shell command, in which `$1` is that capture and `$2` the result. */
export const converted = (ending: string, bytes: number, command: string): string =>
  kept(`mixed-${bytes / 1e6}MB.${ending}`, (path) =>
    execFileSync('sh', ['-c', command, 'sh', generated('mixed', bytes), path], { stdio: ['ignore', 2, 2] }),
  );
