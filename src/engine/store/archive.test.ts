import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { encodeColumnFile, readColumnFile } from '../column-file.ts';
import { dataPath } from '../paths.ts';
import { findResult, loadOverview, loadResult, saveAnalysis } from './analyses.ts';
import { addPin, editNote, setVerdict } from './annotations.ts';
import { ARCHIVE_FORMAT, backUp, exportCase, importCase } from './archive.ts';
import { setTrashed } from './case-edits.ts';
import { allCases, createCase, listCases, readCase } from './cases.ts';
import { withStore } from './database.ts';
import { readLog, WORKSPACE } from './log.ts';
import { readPreferences } from './preferences.ts';
import { pseudonymKey } from './pseudonym-key.ts';
import { restoreBackup } from './restore.ts';
import { addRule } from './safelist-edits.ts';
import { searchCases } from './search.ts';
import { updateSettings } from './settings-file.ts';
import { scratchFolder, useNewDataFolder } from './testing/folders.ts';
import { makeResult } from './testing/results.ts';
import { verifyCase } from './verify.ts';

let path: string;
beforeEach(() => {
  useNewDataFolder();
  path = join(scratchFolder(), 'lobby.gctcase');
});

const exportOne = (result = makeResult()) =>
  withStore(async (store) => {
    const { caseId, analysisId } = await saveAnalysis(store, 'Lobby', result);
    setVerdict(store, caseId, 'f1', 'confirmed');
    editNote(store, caseId, { kind: 'case', id: '' }, () => 'Unplugged');
    addPin(store, caseId, { analysisId, title: 'The scan', view: 'graph', state: '{}' });
    await exportCase(store, caseId, { path });
    return { record: readCase(store, caseId), log: readLog(store, caseId) };
  });

function rewriteRecord(edit) {
  const parts = readColumnFile(path, ARCHIVE_FORMAT, (file) => file.names.map((name) => [name, file.read(name)]));
  edit(parts[0][1]);
  writeFileSync(path, Buffer.concat([...encodeColumnFile(ARCHIVE_FORMAT, parts)]));
}

async function expectRefusal(message) {
  useNewDataFolder();
  await expect(withStore((store) => importCase(store, path))).rejects.toThrow(message);
  expect(await withStore(allCases)).toEqual([]);
  expect(readdirSync(dirname(dataPath()), { recursive: true }).filter((name) => name.includes('.'))).toEqual([
    join('data', 'cases.db'),
  ]);
}

test('an exported case arrives whole', async () => {
  const { record, log } = await exportOne();
  useNewDataFolder();
  await withStore(async (store) => {
    const { id } = record.case;
    expect(importCase(store, path)).toMatchObject({ case: { id }, isCopy: false, problems: [] });
    expect(readCase(store, id)).toEqual({ ...record, case: { ...record.case, updatedAt: expect.any(Number) } });
    expect(readLog(store, id)).toEqual([...log.slice(0, -1), expect.objectContaining({ action: 'import' })]);
    expect(loadResult(store, id)).toEqual(makeResult());
    expect(searchCases(store, 'unplugged 198.18.0.1')).toHaveLength(1);
    expect((await verifyCase(store, id)).sound).toBe(true);
  });
});

test('neither an import nor an export replaces anything', async () => {
  const { record } = await exportOne();
  await withStore(async (store) => {
    const copy = importCase(store, path);
    expect(copy).toMatchObject({ isCopy: true, case: { title: `${record.case.title} (2)` } });
    expect((await verifyCase(store, copy.case.id)).sound).toBe(true);
    expect(loadResult(store, copy.case.id)).toEqual(makeResult());
    expect(readCase(store, record.case.id)).toEqual(record);
    await expect(exportCase(store, copy.case.id, { path })).rejects.toThrow(/exists/);
  });
});

test('importing does not launder a case that was tampered with', async () => {
  await exportOne();
  rewriteRecord(({ items }) => items.forEach((item) => (item.content = item.content.replace('confirmed', 'expected'))));
  await withStore(async (store) => {
    const imported = importCase(store, path);
    expect(imported.problems).toEqual([expect.stringMatching(/verdict:f1/)]);
    expect((await verifyCase(store, imported.case.id)).problems).toEqual(imported.problems);
  });
});

test.each([
  ['a path for an id', (record) => (record.id = '../../escaped')],
  ['no case item', (record) => record.items.shift()],
  ['an item twice', (record) => record.items.push(record.items[1])],
  ['an unknown kind of item', (record) => record.items.push({ subject: 'constructor:', content: '{}' })],
  ['an item of the wrong shape', (record) => (record.items[0].content = '{"title":{}}')],
  ['a log entry twice', (record) => record.log.push(record.log[0])],
  ['a million empty log entries', (record) => (record.log = Array(1e6).fill({}))],
])('a case with %s is refused and leaves nothing', async (_, edit) => {
  await exportOne();
  rewriteRecord(edit);
  await expectRefusal(/not as GCT Workbench writes/);
});

test.each([
  ['an index out of range', ({ tables }) => (tables.flows.link[3] = 7)],
  ['a short column', ({ tables }) => (tables.flows.end = new Float64Array(1))],
  ['a column that only claims a length', ({ tables }) => (tables.links.bytes = { length: 1 })],
  ['a host of the wrong shape', ({ analysis }) => (analysis.hosts[0].score = 'high')],
])('a result with %s is refused and leaves nothing', async (_, edit) => {
  const result = makeResult();
  edit(result);
  await exportOne(result);
  await expectRefusal(/analysis .* is not as GCT Workbench writes/);
});

test('a file that was cut short is refused', async () => {
  await exportOne();
  writeFileSync(path, readFileSync(path).subarray(0, 3000));
  await expectRefusal(/damaged/);
});

test('an imported case cannot point at a network share', async () => {
  const result = makeResult();
  result.analysis.capture.files[0].path = '\\\\files.invalid\\share\\lobby.pcap';
  await exportOne(result);
  await withStore((store) =>
    expect(loadOverview(store, importCase(store, path).case.id).capture.files[0].path).toBe(''),
  );
});

test('a backup brings back cases, trash, safelist, settings, the workspace log and pseudonyms, once', async () => {
  const key = pseudonymKey();
  updateSettings({ timeZone: 'Asia/Tokyo' });
  await withStore(async (store) => {
    await saveAnalysis(store, 'Lobby', makeResult());
    setTrashed(store, createCase(store, 'Old').id, true);
    addRule(store, { type: 'scan', reason: 'Ours' });
    expect(await backUp(store, { path })).toBe(2);
  });
  const preferences = await readPreferences();

  useNewDataFolder();
  await withStore((store) => {
    expect(restoreBackup(store, path)).toMatchObject({ restored: [{}, {}], failures: [], rules: 1, settings: true });
    expect(restoreBackup(store, path)).toEqual({ restored: [], present: 2, failures: [], rules: 0, settings: false });
    expect(listCases(store, { trashed: true })).toMatchObject([{ title: 'Old' }]);
    expect(readLog(store, WORKSPACE)[0].text).toMatch(/^Safelisted: Scan/);

    const [{ id, latest }] = listCases(store);
    rmSync(findResult(store, { caseId: id, analysisId: latest.id }));
    expect(restoreBackup(store, path)).toMatchObject({ restored: [{ isCopy: true }], present: 1 });
  });
  expect(await readPreferences()).toEqual(preferences);
  expect(pseudonymKey()).toEqual(key);
});

test('an export is never written over a capture', async () => {
  const result = makeResult();
  writeFileSync((result.analysis.capture.files[0].path = path), 'packets');
  await withStore(async (store) => {
    const { caseId } = await saveAnalysis(store, 'Lobby', result);
    await expect(exportCase(store, caseId, { path, overwrite: true })).rejects.toThrow('the capture itself');
  });
  expect(readFileSync(path, 'utf8')).toBe('packets');
});
