import { expect, test } from 'vitest';
import { loadOverview, saveAnalysis, withStore } from './index.ts';
import { setVerdict } from './annotations.ts';
import { readLog } from './log.ts';
import { findFinding } from './lookup.ts';
import { makeFinding, makeResult } from './testing/results.ts';

const idAt = (start, end) =>
  withStore(async (store) => {
    const killChains = [{ host: '10.0.0.5', steps: [{ stage: 'access', finding: 'f1' }] }];
    const result = makeResult({ findings: [makeFinding('f1', { start, end })], killChains });
    const { caseId } = await saveAnalysis(store, 'Lobby', result);
    const stored = loadOverview(store, caseId);
    expect(stored).toEqual(result.analysis);
    expect(stored.killChains[0].steps[0].finding).toBe(stored.findings[0].id);
    return stored.findings[0].id;
  });

test('the same attack at another time is another finding, which keeps its id when analysed again', async () => {
  const ids = [await idAt(0, 10), await idAt(100, 110), await idAt(200, 210)];
  expect(new Set(ids).size).toBe(3);
  expect([await idAt(1, 12), await idAt(100, 110), await idAt(195, 205)]).toEqual(ids);
});

test('a finding that only a higher sensitivity shows is found, logged by its title and told from a later one', () =>
  withStore(async (store) => {
    const save = (start) => {
      const lead = makeFinding('lead', { title: 'Unusual printer', start, end: start + 10 });
      return saveAnalysis(store, 'Faint', makeResult({ findings: [], leads: [lead] }));
    };
    const { caseId } = await save(0);
    setVerdict(store, caseId, findFinding(store, caseId, 'le').id, 'expected');
    expect(readLog(store, caseId).at(-1).text).toBe('Marked "Unusual printer" as expected');
    await save(100);
    expect(loadOverview(store, caseId).leads[0].id).not.toBe('lead');
  }));
