// Each process puts down a file of its own and only then looks for others, so two can never both find none. With one
// shared file, two that clear away a killed holder's could each remove the other's.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../shared/errors.ts';
import { isRunning } from '../is-running.ts';

const LOCK = /^lock\.([1-9]\d*)$/;

/** Returns the function that unlocks it. */
export function lockFolder(folder: string): () => void {
  const pathOf = (pid: number): string => join(folder, `lock.${pid}`);
  const remove = (pid: number): void => rmSync(pathOf(pid), { force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(pathOf(process.pid), '');
  for (const name of readdirSync(folder)) {
    const pid = Number(LOCK.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    const stats = statSync(pathOf(pid), { throwIfNoEntry: false });
    if (!stats) continue;
    // Numbers are given out again after a reboot.
    if (stats.mtimeMs >= Date.now() - uptime() * 1000 && isRunning(pid)) {
      remove(process.pid);
      throw new InputError(`Process ${pid} is following this already. Stop it, or give another folder with --state.`);
    }
    remove(pid);
  }
  return () => remove(process.pid);
}
