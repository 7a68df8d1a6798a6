import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath } from '../../paths.ts';
import { allCases, createCase, readCase } from '../cases.ts';
import { withStore, type Store } from '../database.ts';
import { verifyCase } from '../verify.ts';

const LONGEST_LIFE_MS = 120;

/** Resolves to the notes that it acknowledged, once it has ended. */
export async function runWriter(args: string[], onFirstNote?: (writer: ChildProcess) => void): Promise<string[]> {
  const writer = spawn(process.execPath, [join(import.meta.dirname, 'writer.ts'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  writer.stdout.on('data', (chunk) => (output += chunk)).once('data', () => onFirstNote?.(writer));
  const [code] = await once(writer, 'close');
  if (code && !writer.killed) throw new Error(`The writer failed with exit code ${code}.`);
  return output.split('\n').slice(0, -1);
}

const listed = (...folder: string[]): string[] =>
  existsSync(dataPath(...folder)) ? readdirSync(dataPath(...folder)) : [];

export async function faultsIn(store: Store, caseId: string, acknowledged: string[]): Promise<string[]> {
  const saved = new Set(readCase(store, caseId).notes.flatMap(({ text }) => text.split('\n\n')));
  const faults = acknowledged.filter((words) => !saved.has(words)).map((words) => `lost the note ${words}`);
  const integrity = store.db.pragma('integrity_check', { simple: true });
  if (integrity !== 'ok') faults.push(`${integrity}`);
  store.db.exec("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)");
  for (const { id } of allCases(store)) faults.push(...(await verifyCase(store, id)).problems);
  const kept = store.db.prepare<[], string>("SELECT file || '.gctresult' FROM results").pluck().all();
  const litter = [...listed('results'), ...listed('results', 'claims')].filter(
    (name) => name !== 'claims' && !kept.includes(name),
  );
  return [...faults, ...litter.map((name) => `left ${name}`)];
}

export interface KillReport {
  acknowledgedNotes: number;
  killedInTransaction: number;
  killedWithResultClaimed: number;
  faults: string[];
}

/** Kills a writing process at a random moment, again and again, and checks the data folder after each. */
export async function killWriters(kills: number): Promise<KillReport> {
  const { id } = await withStore((store) => createCase(store, 'Notes'));
  const acknowledged: string[] = [];
  const report = { killedInTransaction: 0, killedWithResultClaimed: 0, faults: [] as string[] };
  for (let kill = 0; kill < kills; kill++) {
    const killSoon = (writer: ChildProcess): unknown =>
      setTimeout(() => writer.kill('SIGKILL'), Math.random() * LONGEST_LIFE_MS);
    acknowledged.push(...(await runWriter([id, `w${kill}`], killSoon)));
    if (existsSync(dataPath('cases.db-journal'))) report.killedInTransaction++;
    if (listed('results', 'claims').length) report.killedWithResultClaimed++;
    report.faults.push(...(await withStore((store) => faultsIn(store, id, acknowledged))));
  }
  return { acknowledgedNotes: acknowledged.length, ...report };
}
