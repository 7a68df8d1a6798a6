import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { saveAnalysis } from './analyses.ts';
import { editNote } from './annotations.ts';
import { withStore } from './database.ts';
import { casesWithHost, searchCases } from './search.ts';
import { makeHost, makeResult } from './testing/results.ts';

let lobby: string;

beforeAll(() =>
  withStore(async (store) => {
    lobby = (await saveAnalysis(store, 'Lobby', makeResult())).caseId;
    const hosts = [
      makeHost('10.0.0.1', { addresses: ['10.1.1.1', '1.2.3.4', '10.0.0.1', 'fe80::5:1'] }),
      ...Array.from({ length: 250 }, (_, index) => makeHost(`172.16.0.${index}`)),
      makeHost('10.0.0.13'),
    ];
    const { caseId } = await saveAnalysis(store, 'Office', makeResult({ hosts, findings: [] }, { remotes: 0 }));
    for (const text of ['A first thought', 'Still has the default password.\nBlock 203.0.113.7:443 OR ask 10.0.0.5.']) {
      editNote(store, caseId, { kind: 'case', id: '' }, () => text);
    }
  }),
);

test.each([
  ['10.0.0.13', ['Office', 'Lobby']],
  ['10.0.0.1', ['Office']],
  ['1.1.1.1', []],
  ['198.18.', ['Lobby']],
  ['198.18.0.2', ['Lobby']],
  ['203.0.113.7', ['Office']],
  ['FE80:0::5', ['Lobby']],
  ['0200.00AA.BB13', ['Lobby']],
  ['02:00:00:aa', ['Lobby']],
  ['CAMERA', ['Lobby']],
  ['example.net', ['Lobby']],
  ['passw', ['Office']],
  ['office password', ['Office']],
  ['"default password"', ['Office']],
  ['"password default"', []],
  ['thought', []],
  ['camera OR office', []],
  ['aaaaaaaa', ['Office', 'Lobby']],
])('%s finds %j', async (query, titles) => {
  expect(await withStore((store) => searchCases(store, query).map((hit) => hit.case.title))).toEqual(titles);
});

test('a hit shows the line that matched', async () => {
  const [{ matches }] = await withStore((store) => searchCases(store, '203.0.113.7'));
  expect(matches).toEqual([{ kind: 'note', excerpt: 'Block 203.0.113.7:443 OR ask 10.0.0.5.' }]);
});

test('no query is taken for syntax', () =>
  withStore(async (store) => {
    const piece = fc.oneof(
      fc.constantFrom(...'"*():^-+{}\\\'.% \0', 'NEAR', 'NOT', 'text:', 'fe80::1%'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const isAnswered = (pieces) => Array.isArray(searchCases(store, pieces.join('')));
    await fc.assert(fc.property(fc.array(piece), isAnswered), { seed: 1, numRuns: 300 });
  }));

test('a host is found in the traffic of other cases, not in their notes', () =>
  withStore((store) => {
    expect(casesWithHost(store, { addresses: ['10.0.0.13'], macs: ['02:00:00:aa:bb:13'] })).toMatchObject([
      { case: { title: 'Lobby' }, by: ['02:00:00:aa:bb:13', '10.0.0.13'] },
      { case: { title: 'Office' }, by: ['10.0.0.13'] },
    ]);
    expect(casesWithHost(store, { addresses: ['10.0.0.5'], macs: [] }, lobby)).toEqual([]);
  }));
