import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { foldNoteSaves } from '../../shared/case-wording.ts';
import { findResult, loadOverview, loadResult, relocateCaptures, saveAnalysis } from './analyses.ts';
import { addPin, editNote, removePin, setVerdict } from './annotations.ts';
import { purgeCase, setTrashed, updateCase } from './case-edits.ts';
import { createCase, findCase, listCases, readCase } from './cases.ts';
import { withStore } from './database.ts';
import { entryHash, readLog, sha256, WORKSPACE } from './log.ts';
import { findFinding, findHostId } from './lookup.ts';
import { searchCases } from './search.ts';
import { resultFiles, scratchFolder, useNewDataFolder } from './testing/folders.ts';
import { makeAnalysis, makeFinding, makeResult } from './testing/results.ts';
import { verifyCase } from './verify.ts';

beforeEach(useNewDataFolder);

const withCase = (work) => () =>
  withStore(async (store) => work(store, await saveAnalysis(store, 'Lobby', makeResult())));
const captureWith = (fields) => ({
  ...makeAnalysis().capture,
  files: [{ ...makeAnalysis().capture.files[0], ...fields }],
});

test(
  'a result comes back as it was saved',
  withCase((store, { caseId }) => {
    expect(loadResult(store, caseId)).toEqual(makeResult());
    expect(loadOverview(store, caseId)).toEqual(makeAnalysis());
    expect(listCases(store)).toMatchObject([
      { title: 'Lobby', analyses: 1, latest: { findings: 1, severity: 'medium', types: ['scan'] } },
    ]);
  }),
);

test(
  'verdicts and notes survive a new analysis, and the earlier one stays',
  withCase(async (store, { caseId, analysisId }) => {
    setVerdict(store, caseId, 'f1', 'confirmed');
    editNote(store, caseId, { kind: 'finding', id: 'f1' }, () => 'Seen before');
    const again = await saveAnalysis(store, 'lobby', makeResult({ findings: [makeFinding('f1'), makeFinding('f2')] }));

    expect(readCase(store, caseId)).toMatchObject({
      analyses: [{ id: again.analysisId }, { id: analysisId }],
      verdicts: [{ findingId: 'f1', verdict: 'confirmed' }],
      notes: [{ text: 'Seen before' }],
    });
    expect(loadOverview(store, caseId).findings).toHaveLength(2);
    expect(loadOverview(store, caseId, analysisId).findings).toHaveLength(1);
  }),
);

test(
  'without a name, the same capture returns to its case and another gets its own',
  withCase(async (store, { caseId }) => {
    expect((await saveAnalysis(store, null, makeResult())).caseId).toBe(caseId);
    for (const digit of '12')
      await saveAnalysis(store, null, makeResult({ capture: captureWith({ sha256: digit.repeat(64) }) }));
    expect(listCases(store).map(({ title }) => title)).toEqual(['lobby.pcap (2)', 'lobby.pcap', 'Lobby']);
  }),
);

test(
  'cases, findings and hosts are found as people name them, and never guessed',
  withCase((store, { caseId }) => {
    expect(findCase(store, caseId.slice(0, 8)).id).toBe(caseId);
    expect(findHostId(store, caseId, '02-00-00-AA-BB-13')).toBe('10.0.0.13');
    expect(findHostId(store, caseId, '198.18.0.1')).toBe('198.18.0.1');
    expect(findFinding(store, caseId, 'f').id).toBe('f1');
    expect(() => findHostId(store, caseId, '10.9.9.9')).toThrow(/no host/);
    createCase(store, 'LOBBY');
    expect(() => findCase(store, 'lobby')).toThrow(/2 cases are called/);
  }),
);

test(
  'every change is logged in words, and one that changes nothing is not',
  withCase(async (store, { caseId, analysisId }) => {
    store.author = 'analyst\ud800';
    for (let twice = 0; twice < 2; twice++) {
      updateCase(store, caseId, { status: 'closed', tags: ['iot', 'iot'] });
      setVerdict(store, caseId, 'f1', 'false-positive');
    }
    for (const text of ['a', 'ab', 'ab', 'a\0\ud800'])
      editNote(store, caseId, { kind: 'host', id: '10.0.0.13' }, () => text);
    removePin(
      store,
      caseId,
      addPin(store, caseId, { analysisId, title: 'Graph \udc00', view: 'graph', state: '{}' }).id,
    );

    expect(foldNoteSaves(readLog(store, caseId)).slice(2)).toMatchObject([
      { text: 'Changed status from "open" to "closed"; tags from none to "iot"' },
      { text: 'Marked "Port scan f1" as false positive' },
      { text: 'Wrote the note on "lobby-caméra (10.0.0.13)" (3 characters)', saves: 3 },
      { text: 'Pinned "Graph \ufffd"' },
      { text: 'Unpinned "Graph \ufffd"' },
    ]);
    expect((await verifyCase(store, caseId)).problems).toEqual([]);
    expect(() => store.db.exec("UPDATE log SET author = 'x'")).toThrow(/append-only/);
    expect(() => store.db.exec('DELETE FROM log')).toThrow(/append-only/);
  }),
);

test(
  'deleting goes through the trash, and is logged',
  withCase((store, { caseId }) => {
    expect(() => purgeCase(store, caseId)).toThrow(/not in the trash/);
    setTrashed(store, caseId, true);
    expect([listCases(store).length, listCases(store, { trashed: true }).length]).toEqual([0, 1]);
    setTrashed(store, caseId, false);
    expect(loadResult(store, caseId)).toEqual(makeResult());

    editNote(store, caseId, { kind: 'case', id: '' }, () => 'zugzwang');
    setTrashed(store, caseId, true);
    purgeCase(store, caseId);
    expect(readFileSync(store.db.name).includes('ugzwang')).toBe(false);
    expect([resultFiles(), readLog(store, caseId), searchCases(store, 'lobby', { trashed: true })]).toEqual([
      [],
      [],
      [],
    ]);
    expect(readLog(store, WORKSPACE)).toMatchObject([{ action: 'purge' }]);
    expect(() => setVerdict(store, caseId, 'f1', 'expected')).toThrow(/no longer exists/);
  }),
);

describe('verification', () => {
  const UNLOCK = 'DROP TRIGGER log_is_never_edited; DROP TRIGGER log_lasts_as_long_as_its_case;';

  test.each([
    ["UPDATE log SET author = 'other' WHERE sequence = 2", /entry 2 was altered/],
    ['DELETE FROM log WHERE sequence = 2', /before 3 were removed/],
    ['DELETE FROM log WHERE sequence = 3', /"verdict:f1" was added without/],
    ["UPDATE items SET content = replace(content, 'confirmed', 'expected')", /"verdict:f1" is not as log entry 3/],
    ["DELETE FROM items WHERE subject = 'verdict:f1'", /"verdict:f1" was removed/],
  ])('notices %s', (sql, problem) =>
    withCase(async (store, { caseId }) => {
      setVerdict(store, caseId, 'f1', 'confirmed');
      store.db.exec(UNLOCK + sql);
      expect(await verifyCase(store, caseId)).toMatchObject({
        sound: false,
        problems: expect.arrayContaining([expect.stringMatching(problem)]),
      });
    })(),
  );

  test(
    'notices a rewritten chain only against a hash that was kept elsewhere',
    withCase(async (store, { caseId }) => {
      const [first, last] = readLog(store, caseId);
      expect((await verifyCase(store, caseId, { head: last.hash })).sound).toBe(true);
      store.db.exec(UNLOCK);
      store.db
        .prepare("UPDATE log SET author = 'other', hash = ? WHERE sequence = 2")
        .run(entryHash(first.hash, { ...last, author: 'other' }));
      expect((await verifyCase(store, caseId)).sound).toBe(true);
      expect((await verifyCase(store, caseId, { head: last.hash })).sound).toBe(false);
    }),
  );

  test(
    'notices an altered result',
    withCase(async (store, saved) => {
      const path = findResult(store, saved);
      writeFileSync(path, readFileSync(path, 'latin1').replace('medium', 'MEDIUM'), 'latin1');
      expect((await verifyCase(store, saved.caseId)).problems).toEqual([
        expect.stringMatching(/analysis .* was altered/),
      ]);
      expect(() => loadOverview(store, saved.caseId)).toThrow(/damaged/);
    }),
  );

  test('tells an intact capture from a changed, a missing and a moved one', () =>
    withStore(async (store) => {
      const [path, moved] = ['a.pcap', 'b.pcap'].map((name) => join(scratchFolder(), name));
      const { caseId } = await saveAnalysis(
        store,
        'Lobby',
        makeResult({ capture: captureWith({ path, sha256: sha256('abc') }) }),
      );
      const outcome = () => verifyCase(store, caseId).then(({ sound, captures }) => [sound, captures[0].state]);
      writeFileSync(path, 'abc');
      expect(await outcome()).toEqual([true, 'intact']);
      writeFileSync(path, 'abd');
      expect(await outcome()).toEqual([false, 'changed']);
      rmSync(path);
      expect(await outcome()).toEqual([true, 'missing']);
      writeFileSync(moved, 'abc');
      relocateCaptures(store, caseId, [{ sha256: sha256('abc'), path: moved }]);
      expect(await outcome()).toEqual([true, 'intact']);
      expect(loadOverview(store, caseId).capture.files[0].path).toBe(moved);
    }));
});

test('a capture that was not understood is never logged as having no findings', () =>
  withStore(async (store) => {
    const health = { ...makeAnalysis().health, unanalysable: 'The traffic is encrypted Wi-Fi.' };
    const { caseId } = await saveAnalysis(store, 'Wi-Fi', makeResult({ health, findings: [] }));
    expect(readLog(store, caseId).at(-1).text).toMatch(/: not judged$/);
  }));
