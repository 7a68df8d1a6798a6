// A result file is written, and removed, outside any transaction. While that happens an empty file in results/,
// named after the process and the result, claims it. Settling a claim removes the result unless the database
// lists it, so a killed process leaves nothing that the next one does not clear away.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../is-running.ts';
import type { Store } from './database.ts';

const CLAIM = /^(\d+)\.([\da-f-]{36})$/;

export const resultPath = ({ folder }: Store, file: string): string => join(folder, 'results', `${file}.gctresult`);
const claimsFolder = ({ folder }: Store): string => join(folder, 'results', 'claims');

export function holdsResults(folder: string): boolean {
  const results = join(folder, 'results');
  return existsSync(results) && readdirSync(results).some((name) => name.endsWith('.gctresult'));
}

/** Returns the function that settles the claim. */
export function claimResult(store: Store, file: string): () => void {
  const claim = `${process.pid}.${file}`;
  mkdirSync(claimsFolder(store), { recursive: true, mode: 0o700 });
  writeFileSync(join(claimsFolder(store), claim), '', { mode: 0o600 });
  return () => settle(store, claim, file);
}

export function sweepClaims(store: Store): void {
  if (!existsSync(claimsFolder(store))) return;
  for (const claim of readdirSync(claimsFolder(store))) {
    const [, pid, file] = CLAIM.exec(claim) ?? [];
    if (!file || isRunning(Number(pid))) continue;
    try {
      // Under the lock, because a process in another container looks dead from here while it may be about to adopt.
      store.db.transaction(() => settle(store, claim, file)).immediate();
    } catch {
      // Litter in a read-only folder is no reason to keep the user from reading it.
    }
  }
}

function settle(store: Store, claim: string, file: string): void {
  const listed = store.db.prepare('SELECT 1 FROM results WHERE file = ?').get(file);
  if (!listed) rmSync(resultPath(store, file), { force: true });
  rmSync(join(claimsFolder(store), claim), { force: true });
}
