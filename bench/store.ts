// Times the case store with one large result and with 1,000 cases. Usage: node bench/store.ts
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findResult } from '../src/engine/store/analyses.ts';
import { editNote } from '../src/engine/store/annotations.ts';
import { listCases, loadOverview, loadResult, saveAnalysis, withStore, type Store } from '../src/engine/store/index.ts';
import { casesWithHost, searchCases } from '../src/engine/store/search.ts';
import { makeHost, makeResult } from '../src/engine/store/testing/results.ts';

const RUNS = 5;

async function time(label: string, work: (store: Store) => unknown): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await withStore(work);
    times.push(performance.now() - start);
  }
  times.sort((first, second) => first - second);
  console.log(`${times[RUNS >> 1].toFixed(0).padStart(6)} ms  ${label}`);
}

const folder = mkdtempSync(join(tmpdir(), 'gct-store-'));
process.env.GCT_DATA_DIR = folder;
try {
  const hosts = Array.from({ length: 50 }, (_, index) => makeHost(`10.0.0.${index}`));
  const large = makeResult({ hosts }, { flows: 400_000, remotes: 10_000 });
  const saved = await withStore((store) => saveAnalysis(store, 'Large', large));
  const bytes = Buffer.alloc(await withStore((store) => statSync(findResult(store, saved)!).size), 1);
  console.log(`A result of ${Math.round(bytes.length / 1e6)} MB, median of ${RUNS}:`);
  await time('write as many plain bytes, for comparison', () =>
    writeFileSync(join(folder, 'plain'), bytes, { flush: true }),
  );
  await time('save', (store) => saveAnalysis(store, 'Large', large));
  await time('load the overview', (store) => loadOverview(store, saved.caseId));
  await time('load it all', (store) => loadResult(store, saved.caseId));

  const small = makeResult({ hosts }, { remotes: 500 });
  await withStore(async (store) => {
    for (let index = 1; index < 1000; index++) await saveAnalysis(store, `Case ${index}`, small);
  });
  console.log('1,000 cases that share 550 hosts:');
  await time('list them all', (store) => listCases(store));
  await time('search for an address that all hold', (store) => searchCases(store, '198.18.1.7', { limit: 100 }));
  await time('search for a word', (store) => searchCases(store, 'large'));
  await time('find the cases of a host', (store) => casesWithHost(store, hosts[7]));
  await time('save a note', (store) => editNote(store, saved.caseId, { kind: 'case', id: '' }, (text) => `${text}.`));
  await time('save an analysis', (store) => saveAnalysis(store, 'Another', small));
} finally {
  rmSync(folder, { recursive: true });
}
