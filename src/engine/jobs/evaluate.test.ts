import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeSmallDataSet } from '../../../bench/generator/small-data-set.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { PAPER_MODELS, STUDIES } from '../../shared/lab.ts';
import { listEvaluations, readEvaluation } from '../lab/history.ts';
import { dataPath } from '../paths.ts';
import { evaluate } from './evaluate.ts';

const file = scratchFiles();
const labels = writeSmallDataSet(file('.'));
const QUICK = { labels, seeds: 1, epochs: 2, architectures: ['contractive'] };

function written(name, content) {
  writeFileSync(file(name), typeof content === 'string' ? content : JSON.stringify(content, null, 1));
  return file(name);
}
const changed = (change) => written('changed.json', change(JSON.parse(readFileSync(labels, 'utf8'))));
const row = ({ tables }, id, name) => tables.find((table) => table.id === id).rows.find(([first]) => first === name);

describe('all eight models', () => {
  let evaluation, path;
  beforeAll(async () => void ({ evaluation, path } = await evaluate({ labels, seeds: 1, epochs: 2 })));

  test("fill the paper's tables, beside scores without a model", () => {
    expect(evaluation.models.map(({ name }) => name)).toEqual(PAPER_MODELS);
    expect(evaluation.tables.map(({ id }) => Number(id))).toEqual([1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14]);
    for (const { header, rows } of evaluation.tables)
      for (const cells of rows) expect(cells).toHaveLength(header.length);
    expect(JSON.stringify(evaluation.tables)).not.toMatch(/NaN|undefined|Infinity/);
    expect(row(evaluation, '5', 'Total')).toEqual(['Total', '0', '1', '2']);
    expect(row(evaluation, '14', 'Steadiest AUC over seeds'), 'one seed has no spread').toBeUndefined();
    expect(evaluation.baselines[0].auc).toBeGreaterThan(0.9);
  });

  test('are stored with their splits, which give the same result again', async () => {
    expect(readEvaluation(listEvaluations()[0])).toEqual(JSON.parse(readFileSync(path, 'utf8')));
    const again = await evaluate({ ...QUICK, splits: path });
    expect(again.evaluation.models[0]).toEqual(evaluation.models.at(-1));
  });

  test('take neither their scaler nor their threshold from the test part', async () => {
    const [split] = evaluation.splits;
    const fewer = { ...split, test: split.test.filter((name) => !name.includes('quiet')).slice(1) };
    const { models } = (await evaluate({ ...QUICK, splits: written('splits.json', { splits: [fewer] }) })).evaluation;
    const [some, all] = [models[0].picture, evaluation.models.at(-1).picture];
    expect(some.threshold).toBe(all.threshold);
    expect(some.hosts.length).toBeLessThan(all.hosts.length);
    for (const { label, score } of some.hosts)
      expect(all.hosts).toContainEqual(expect.objectContaining({ label, score }));
  });

  test('are never tested on what they trained on', async () => {
    const [split] = evaluation.splits;
    const splits = written('splits.json', { splits: [{ ...split, test: [...split.test, split.training[0]] }] });
    await expect(evaluate({ ...QUICK, splits })).rejects.toThrow(/in two parts/);

    // A folder that holds a file of the training part.
    mkdirSync(file('ring'));
    for (const name of [split.training[0], split.test[0]]) cpSync(file(name), file(`ring/${name}`));
    const withFolder = {
      labels: changed((all) => [...all, { file: 'ring', attacks: [] }]),
      splits: written('splits.json', { splits: [{ ...split, test: [...split.test, 'ring'] }] }),
    };
    await expect(evaluate({ ...QUICK, ...withFolder })).rejects.toThrow(/ring, or a file of it, in two parts/);
  });

  test('count no capture twice, and say which ones saved splits leave out', async () => {
    const [split] = evaluation.splits;
    const withTest = (test) => evaluate({ ...QUICK, splits: written('splits.json', { splits: [{ ...split, test }] }) });
    await expect(withTest([...split.test, split.test[0]])).rejects.toThrow(/twice/);
    expect((await withTest(split.test.slice(1))).evaluation.warnings).toEqual([expect.stringContaining(split.test[0])]);
  });
});

test('the studies change one thing at a time', async () => {
  const { evaluation } = await evaluate({ ...QUICK, architectures: ['gct'], epochs: 1, studies: [...STUDIES] });
  expect(new Set(evaluation.tables.slice(13).map(({ id }) => id))).toEqual(new Set(STUDIES));
  expect(JSON.stringify(evaluation.tables)).not.toMatch(/NaN|undefined|Infinity/);
  expect(row(evaluation, 'robustness', 'GCT autoencoder')[1]).toBe(evaluation.models[0].auc.toFixed(3));
  const [, ...mistakes] = evaluation.tables.findLast(({ id }) => id === 'mistakes').rows[0];
  const [, , , , falsePositives, falseNegatives] = row(evaluation, '9', 'GCT autoencoder');
  expect(mistakes.reduce((sum, count) => sum + Number(count), 0)).toBe(Number(falsePositives) + Number(falseNegatives));
  expect(row(evaluation, 'ablations', "With only the paper's four features").slice(1, 4)).not.toEqual(
    row(evaluation, 'ablations', 'GCT as it is').slice(1, 4),
  );
});

test('a capture that paper mode refuses is left out of that study alone', async () => {
  const rows = Array.from(
    { length: 40 },
    (_, at) =>
      `${at},02:00:00:00:00:0${1 + (at % 2)},Broadcast,ARP,42,Who has 10.0.0.${at + 9}? Tell 10.0.0.${1 + (at % 2)}`,
  );
  written('arp.csv', ['Time,Source,Destination,Protocol,Length,Info', ...rows].join('\n'));
  const arpOnly = { file: 'arp.csv', attacks: [{ type: 'scan', attackers: ['10.0.0.1'] }], bystanders: ['10.0.0.2'] };
  const { evaluation } = await evaluate({
    ...QUICK,
    epochs: 1,
    labels: changed((all) => [...all, arpOnly]),
    studies: ['paper-mode'],
  });
  expect(evaluation.tables.at(-1).rows).toHaveLength(3);
  expect(evaluation.tables.at(-1).note).toMatch(/arp\.csv is left out\. Paper mode needs IP traffic/);
});

test("the paper's four features can stand in for the product's", async () => {
  const { evaluation } = await evaluate({ ...QUICK, features: 'paper' });
  expect(evaluation.tables[0].rows.map(([name]) => name)).toEqual([
    'packets',
    'packetSize',
    'destinations',
    'tcpShare',
  ]);
});

test.for([
  ['is empty', () => written('empty.json', ' \n'), /empty\.json is empty/],
  ['is a folder', () => file('.'), /is a folder/],
  ['is cut short', () => written('cut.json', '[\n{"file": '), /cut\.json, line 2: not valid JSON/],
  ['is no list', () => written('object.json', {}), /expected a list of captures/],
  [
    'names a missing file',
    () => changed((all) => [...all, { file: 'gone.pcap', attacks: [] }]),
    /gone\.pcap, not found/,
  ],
  ['names a file twice', () => changed((all) => [...all, all[0]]), /north-quiet\.pcap twice/],
  ['holds no attack', () => changed((all) => all.slice(0, 4)), /one class: no attack/],
  ['holds only attacks', () => changed((all) => all.slice(4)), /one class: no benign capture/],
  [
    'has a bad address',
    () => changed(([one]) => [{ ...one, bystanders: ['10.1'] }]),
    /line \d+: .*"10\.1" is not an IP/,
  ],
  ['has a wrong hash', () => changed(([one, ...rest]) => [{ ...one, sha256: 'a' }, ...rest]), /SHA-256 differs/],
])('a labels file that %s is refused', async ([, make, message]) => {
  await expect(evaluate({ ...QUICK, labels: make() })).rejects.toThrow(message);
});

test('an attacker that the capture lacks is reported', async () => {
  const attacks = [{ type: ' Scan', attackers: ['203.0.113.9'] }];
  const { evaluation } = await evaluate({ ...QUICK, labels: changed((all) => all.with(4, { ...all[4], attacks })) });
  expect(evaluation.warnings).toEqual([expect.stringMatching(/red-scan\.pcap has no source of its scan/)]);
});

test('a cancelled evaluation stores nothing', async () => {
  const [before, controller] = [listEvaluations(), new AbortController()];
  const onProgress = ({ stage }) => stage.startsWith('Training') && controller.abort();
  await expect(evaluate(QUICK, { signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
  expect(listEvaluations()).toEqual(before);
});

test('an evaluation of format 1 opens, and its splits can be used', async () => {
  const fixture = join(import.meta.dirname, '../lab/fixtures/evaluation-1.json');
  cpSync(fixture, dataPath('evaluations', '2000-01-01T00-00-00.000Z.json'));
  const stored = readEvaluation(listEvaluations().at(-1));
  expect(stored.models.map(({ name }) => name)).toEqual(['gct']);
  expect((await evaluate({ ...QUICK, splits: fixture })).evaluation.splits).toEqual(stored.splits);
});
