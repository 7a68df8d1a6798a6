import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { writeSmallDataSet } from '../../../bench/generator/small-data-set.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { labelsFromCases } from '../lab/case-labels.ts';
import { setVerdict } from '../store/annotations.ts';
import { updateCase } from '../store/case-edits.ts';
import { saveAnalysis, withStore } from '../store/index.ts';
import { makeAnalysis, makeFinding, makeResult } from '../store/testing/results.ts';
import { analyzeCapture } from './analyze.ts';
import { exportDataSet } from './export-data-set.ts';

const file = scratchFiles();
const labels = writeSmallDataSet(file('.'));
const truth = JSON.parse(readFileSync(labels, 'utf8'));
const readCsv = (name) => parse(readFileSync(file(name)), { columns: true });

test('Parquet and CSV hold the same tables, with the scores and flows of an analysis', async () => {
  await exportDataSet({ labels, folder: file('parquet') });
  await exportDataSet({ labels, folder: file('csv'), format: 'csv' });
  const tables = {};
  for (const name of ['nodes', 'edges', 'features', 'scores', 'flows']) {
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(file(`parquet/${name}.parquet`)) });
    expect(rows.map((row) => Object.values(row).join())).toEqual(
      readCsv(`csv/${name}.csv`).map((row) => Object.values(row).join()),
    );
    tables[name] = rows.filter(({ capture }) => capture === 'red-scan.pcap');
  }
  const { analysis } = await analyzeCapture([file('red-scan.pcap')]);
  const [attacker] = truth[4].attacks[0].attackers;
  expect(tables.scores.filter(({ label }) => label === 'scan')).toMatchObject([
    { host: attacker, flagged: true, score: expect.closeTo(analysis.hosts.find(({ id }) => id === attacker).score, 1) },
  ]);
  expect(tables.flows).toHaveLength(analysis.totals.flows);
  expect(tables.features).toHaveLength(tables.nodes.length);
  await expect(exportDataSet({ labels, folder: file('csv'), format: 'csv' })).rejects.toThrow(/exists/);
});

test('pruning drops what is constant in the training part', async () => {
  await exportDataSet({ labels, folder: file('pruned'), format: 'csv', prune: true });
  const training = readCsv('pruned/features.csv').filter(({ split }) => split === 'training');
  const [, , , ...features] = Object.keys(training[0]);
  expect(features).toContain('packets');
  expect(features).not.toContain('failedLogins');
  for (const name of features) expect(new Set(training.map((row) => row[name])).size, name).toBeGreaterThan(1);
});

test('verdicts become labels, and a capture that nobody has judged does not', async () => {
  await expect(exportDataSet({ labels: null, folder: file('cases') })).rejects.toThrow(
    /no labelled capture in the case log/,
  );
  for (const { file: name } of truth) {
    const result = await analyzeCapture([file(name)]);
    await withStore(async (store) => {
      const { caseId } = await saveAnalysis(store, name, result);
      const ids = result.analysis.findings.map(({ id }) => id);
      if (name.includes('quiet') || name.includes('blue')) updateCase(store, caseId, { status: 'closed' });
      else for (const id of ids) setVerdict(store, caseId, id, 'confirmed');
    });
  }
  const fromCases = await withStore(labelsFromCases);
  expect(fromCases.warnings).toEqual([expect.stringMatching(/blue-spoof.* is left out/)]);
  expect(fromCases.labels.filter(({ attacks }) => attacks.length === 0)).toHaveLength(4);

  await exportDataSet({ labels: null, folder: file('cases'), format: 'csv' });
  const attackers = readCsv('cases/scores.csv').filter(({ label }) => label === 'scan');
  expect(attackers.map(({ host }) => host).sort()).toEqual(
    [4, 5].map((at) => truth[at].attacks[0].attackers[0]).sort(),
  );
});

test('no file is in two labels, a confirmed lead is an attack, and a case without an opinion hides no other', () =>
  withStore(async (store) => {
    async function save(title, names, fields) {
      const files = names.map((name) => ({
        ...makeAnalysis().capture.files[0],
        path: labels,
        name,
        sha256: name.repeat(64),
      }));
      const { caseId } = await saveAnalysis(
        store,
        title,
        makeResult({ capture: { ...makeAnalysis().capture, files }, ...fields }),
      );
      return updateCase(store, caseId, { status: 'closed' }).id;
    }
    await save('Overlap', ['a', 'b'], { findings: [] });
    await save('Overlap', ['b'], { findings: [] });
    setVerdict(store, await save('Faint', ['c'], { findings: [], leads: [makeFinding('lead')] }), 'lead', 'confirmed');
    await save('Undecided', ['c'], {});
    const own = labelsFromCases(store).labels.filter(({ paths }) => paths[0] === labels);
    expect(own.map(({ name, paths, attacks }) => [name.split(' ')[0], paths.length, attacks.length])).toEqual([
      ['Overlap/a', 2, 0],
      ['Faint/c', 1, 1],
    ]);
  }));
