// Run in a mount namespace of its own, with the data folder on a small tmpfs. Prints what happened at each step.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { explainFailure } from '../../failure.ts';
import { dataPath } from '../../paths.ts';
import { loadResult, saveAnalysis } from '../analyses.ts';
import { editNote } from '../annotations.ts';
import { exportCase } from '../archive.ts';
import { readCase } from '../cases.ts';
import { withStore, type Store } from '../database.ts';
import { addRule } from '../safelist-edits.ts';
import { readSettings, updateSettings } from '../settings-file.ts';
import { faultsIn } from './kills.ts';
import { makeResult } from './results.ts';

const result = makeResult({}, { flows: 2000 });
const { caseId } = await withStore((store) => saveAnalysis(store, 'Lobby', result));
const write = (store: Store, words: string): string => editNote(store, caseId, { kind: 'case', id: '' }, () => words);
const outcomeOf = (work: (store: Store) => unknown): Promise<string> =>
  withStore(work).then(
    () => 'done',
    (error) => explainFailure(error).message,
  );

async function tryEverything(): Promise<object> {
  const files = (): string => readdirSync(dataPath(), { recursive: true }).sort().join();
  const before = files();
  const writes = [
    await outcomeOf((store) => write(store, 'Lost? '.repeat(20_000))),
    await outcomeOf((store) => saveAnalysis(store, 'Lobby', result)),
    await outcomeOf((store) => exportCase(store, caseId, { path: dataPath('lobby.gctcase') })),
  ];
  const read = await withStore((store) => ({
    note: readCase(store, caseId).notes[0].text,
    flows: loadResult(store, caseId).tables.flows.link.length,
  }));
  return { writes, ...read, sameFiles: files() === before };
}

async function tryPreferences(): Promise<object> {
  const writes = [
    await outcomeOf(() => updateSettings({ analyst: 'After' })),
    await outcomeOf((store) => addRule(store, { type: 'scan', reason: 'Test' })),
  ];
  return { writes, analyst: readSettings().analyst };
}

function leaveFree(bytes: number): void {
  rmSync(dataPath('filler'), { force: true });
  const { bavail, bsize } = statfsSync(dataPath());
  writeFileSync(dataPath('filler'), Buffer.alloc(bavail * bsize - bytes));
}

await withStore((store) => write(store, 'Before'));
updateSettings({ analyst: 'Before' });
const [cases, preferences] = [[] as object[], [] as object[]];
for (const free of [100_000, 20_000, 0]) {
  leaveFree(free);
  cases.push(await tryEverything());
}
preferences.push(await tryPreferences());
rmSync(dataPath('filler'));

execFileSync('mount', ['-o', 'remount,ro', dataPath()]);
cases.push(await tryEverything());
preferences.push(await tryPreferences());
execFileSync('mount', ['-o', 'remount,rw', dataPath()]);

await withStore((store) => write(store, 'After'));
console.log(
  JSON.stringify({ cases, preferences, faults: await withStore((store) => faultsIn(store, caseId, ['After'])) }),
);
