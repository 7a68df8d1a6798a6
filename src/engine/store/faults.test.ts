import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeEach, expect, test } from 'vitest';
import { dataFolder, dataPath } from '../paths.ts';
import { saveAnalysis } from './analyses.ts';
import { createCase, listCases } from './cases.ts';
import { setAsideFolders, withStore } from './database.ts';
import { migrate } from './migrations.ts';
import { restoreBackup, salvageAll } from './restore.ts';
import { addRule } from './safelist-edits.ts';
import { searchCases } from './search.ts';
import { updateSettings } from './settings-file.ts';
import { resultFiles, useNewDataFolder } from './testing/folders.ts';
import { faultsIn, killWriters, runWriter } from './testing/kills.ts';
import { makeResult } from './testing/results.ts';

beforeEach(useNewDataFolder);

const canMount = spawnSync('unshare', ['-rm', 'true']).status === 0;

test('killing a writer loses no acknowledged note, and leaves a sound database and no litter', async () => {
  const report = await killWriters(6);
  expect(report.acknowledgedNotes).toBeGreaterThanOrEqual(6);
  expect(report.faults).toEqual([]);
});

test('processes that write to the same notes at once lose nothing', async () => {
  const { id } = await withStore((store) => createCase(store, 'Shared'));
  const notes = (await Promise.all(['a', 'b', 'c'].map((name) => runWriter([id, name, '15'])))).flat();
  expect(notes).toHaveLength(45);
  expect(await withStore((store) => faultsIn(store, id, notes))).toEqual([]);
});

test.skipIf(!canMount)('a full or read-only disk gives a clear error, stays readable and loses nothing', () => {
  const script = 'mount -t tmpfs -o size=2m tmpfs "$GCT_DATA_DIR" && exec "$0" "$1"';
  dataFolder();
  const args = ['-rm', 'sh', '-c', script, process.execPath, join(import.meta.dirname, 'testing/full-disk.ts')];
  const outcome = JSON.parse(execFileSync('unshare', args, { encoding: 'utf8' }));

  const [full, readOnly] = [expect.stringMatching(/disk is full/), expect.stringMatching(/read-only/)];
  expect(outcome).toEqual({
    cases: [full, full, full, readOnly].map((error) => ({
      writes: [error, error, error],
      note: 'Before',
      flows: 2000,
      sameFiles: true,
    })),
    preferences: [full, readOnly].map((error) => ({ writes: [error, error], analyst: 'Before' })),
    faults: [],
  });
});

test('a result that cannot be adopted leaves no file', async () => {
  await expect(withStore((store) => saveAnalysis(store, ' ', makeResult()))).rejects.toThrow(/needs a title/);
  expect(resultFiles()).toEqual([]);
});

test.skipIf(process.platform === 'win32')('all that is stored is for its owner alone', async () => {
  await withStore((store) => saveAnalysis(store, 'Lobby', makeResult()));
  await withStore((store) => addRule(store, { type: 'scan', reason: 'Test' }));
  updateSettings({ theme: 'dark' });
  const names = ['', ...readdirSync(dataPath(), { recursive: true, encoding: 'utf8' })];
  expect(names.length).toBeGreaterThan(5);
  expect(names.filter((name) => statSync(dataPath(name)).mode & 0o077)).toEqual([]);
});

test('a database from a newer release is refused and left as it is', async () => {
  await withStore((store) => store.db.pragma('user_version = 99'));
  const before = readFileSync(dataPath('cases.db'));
  await expect(withStore(listCases)).rejects.toThrow(/newer release/);
  expect(readFileSync(dataPath('cases.db')).equals(before)).toBe(true);
  expect(readdirSync(dataPath())).toEqual(['cases.db']);
});

test('a migration is preceded by a backup, and is made whole or not at all', () => {
  const db = new Database(join(dataFolder(), 'old.db'));
  const backups: Buffer[] = [];
  const first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";
  const second = 'ALTER TABLE notes ADD author';
  migrate(db, [first], () => backups.push(db.serialize()));
  expect(backups).toEqual([]);

  expect(() => migrate(db, [first, second, 'NOT SQL'], () => {})).toThrow(/syntax/);
  expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);

  migrate(db, [first, second], () => backups.push(db.serialize()));
  expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', author: null }]);
  expect(new Database(backups[0]).prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
  db.close();
});

test('a file that is no database is set aside unchanged, with the results', async () => {
  await withStore((store) => saveAnalysis(store, 'Lobby', makeResult()));
  writeFileSync(dataPath('cases.db'), 'rubbish '.repeat(1000));
  await expect(withStore(listCases)).rejects.toThrow(/damaged. It was moved, unchanged/);

  const [folder] = setAsideFolders();
  expect(readFileSync(join(folder, 'cases.db'), 'utf8')).toBe('rubbish '.repeat(1000));
  expect(readdirSync(join(folder, 'results')).filter((name) => name.endsWith('.gctresult'))).toHaveLength(1);
  await expect(withStore((store) => restoreBackup(store, folder))).rejects.toThrow(/cannot be read/);
  expect(setAsideFolders()).toEqual([folder]);
  expect(await withStore(listCases)).toEqual([]);
});

test('the cases of a database with one bad page can be brought back', async () => {
  await withStore((store) => saveAnalysis(store, 'Lobby', makeResult()));
  const page = await withStore(({ db }) =>
    db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'documents'").pluck().get(),
  );
  writeFileSync(dataPath('cases.db'), readFileSync(dataPath('cases.db')).fill(0xff, (page - 1) * 4096, page * 4096));
  await expect(withStore((store) => searchCases(store, 'lobby'))).rejects.toThrow(/damaged/);

  await withStore((store) => {
    expect(restoreBackup(store, setAsideFolders()[0]).restored).toMatchObject([{ problems: [] }]);
    expect(searchCases(store, '10.0.0.13')).toMatchObject([{ case: { title: 'Lobby' } }]);
  });
});

test.each([
  ['empty', (path) => writeFileSync(path, '')],
  ['missing', (path) => rmSync(path)],
])('a database that is %s beside analyses is told of, and a good copy brings all back', async (_state, lose) => {
  await withStore((store) => saveAnalysis(store, 'Lobby', makeResult()));
  const good = readFileSync(dataPath('cases.db'));
  lose(dataPath('cases.db'));
  await expect(withStore(listCases)).rejects.toThrow(/empty or missing.* moved, unchanged/);
  expect(await withStore(listCases)).toEqual([]);

  const [folder] = setAsideFolders();
  await expect(withStore((store) => restoreBackup(store, folder))).rejects.toThrow(/is empty. Put a good copy/);
  writeFileSync(join(folder, 'cases.db'), good);
  const { restored } = await withStore((store) => restoreBackup(store, folder));
  expect(restored).toMatchObject([{ case: { title: 'Lobby' }, problems: [] }]);
});

test('a first run that is killed while it makes the tables leaves nothing to be told of', async () => {
  // With so small a cache, pages reach the file before the commit.
  const firstRun = `new (require('better-sqlite3'))(process.argv[1])
      .exec('PRAGMA cache_size = 1; BEGIN; CREATE TABLE cases AS SELECT zeroblob(1e6)');
    process.kill(process.pid, 'SIGKILL');`;
  spawnSync(process.execPath, ['-e', firstRun, join(dataFolder(), 'cases.db')]);
  expect(readdirSync(dataPath())).toEqual(['cases.db', 'cases.db-journal']);
  await withStore((store) => saveAnalysis(store, 'Lobby', makeResult()));
  expect(await withStore(listCases)).toHaveLength(1);
  expect(setAsideFolders()).toEqual([]);
});

test('a database that was set aside and cannot be read does not keep back the cases of another', async () => {
  const copies = new Map();
  for (const title of ['Lobby', 'Gate']) {
    await withStore((store) => saveAnalysis(store, title, makeResult()));
    const good = readFileSync(dataPath('cases.db'));
    writeFileSync(dataPath('cases.db'), '');
    await expect(withStore(listCases)).rejects.toThrow(/moved/);
    copies.set(
      setAsideFolders().find((folder) => !copies.has(folder)),
      good,
    );
  }
  const last = setAsideFolders()[1];
  writeFileSync(join(last, 'cases.db'), copies.get(last));
  const { restored, failures } = await withStore(salvageAll);
  expect([restored.length, failures]).toEqual([1, [expect.stringMatching(/is empty/)]]);
});
