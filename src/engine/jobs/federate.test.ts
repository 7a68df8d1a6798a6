import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { readUpdate, writeUpdate } from '../model/federation/update-file.ts';
import { SCORE_STEP } from '../model/federation/update.ts';
import { modelNames, resolveModel } from '../model/library.ts';
import { readModel, shippedModelPath } from '../model/model-file.ts';
import { fitScaler } from '../model/scaler.ts';
import { trainingSet } from '../model/train.ts';
import { analyzeCapture } from './analyze.ts';
import { exportUpdate, mergeRound } from './federate.ts';
import { readLessons } from './lessons.ts';
import { exportModel, importModel } from './models.ts';
import { trainModel } from './train-model.ts';

const file = scratchFiles();
const SITES = ['home', 'plant'];
const captures = SITES.map((site) => file(`${site}.pcap`));

async function round(options, folder = 'later') {
  const files = SITES.map((site) => file(`${site}.${folder}`));
  for (const [at, site] of SITES.entries())
    await exportUpdate({ site, captures: [captures[at]], output: files[at], epochs: 3, ...options });
  return files;
}

let first;
let label;
beforeAll(async () => {
  [label] = SITES.map((site, at) => writeScenario(captures[at], { site, seed: 5, seconds: 150 }));
  first = await round({}, 'first');
});

test("a merge is the sites' weights, averaged by their hosts, in whatever order", async () => {
  const [a, b] = first.map(readUpdate);
  const { model: shipped } = await readModel();
  const model = await mergeRound({ name: 'fleet', files: first });
  expect(a.hosts).not.toBe(b.hosts);
  expect(a.weights.decoder).not.toEqual(b.weights.decoder);
  model.network.weights.decoder.forEach((weight, at) =>
    expect(weight).toBeCloseTo(
      (a.hosts * a.weights.decoder[at] + b.hosts * b.weights.decoder[at]) / (a.hosts + b.hosts),
      6,
    ),
  );
  expect(model).toMatchObject({ scaler: shipped.scaler, threshold: shipped.threshold, site: null });
  expect((await mergeRound({ name: 'again', files: first.toReversed() })).network).toEqual(model.network);
});

test('an update holds no address, file name or time', () => {
  const text = readFileSync(first[0], 'latin1');
  for (const secret of [...label.bystanders, 'home.pcap']) expect(text).not.toContain(secret);
  expect(Object.keys(readUpdate(first[0])).sort().join()).toBe('base,epochs,hosts,kind,scoreCounts,site,views,weights');
});

test("rounds go on under any name, take no stale update, and pass on nothing of the centre's site", async () => {
  await trainModel({ name: 'centre', captures: [captures[0]], epochs: 1 });
  await exportModel('centre', file('sent.gctmodel'));
  await importModel(file('sent.gctmodel'));
  const files = await round({ from: 'sent' });
  expect((await mergeRound({ name: 'centre', from: 'centre', files, replace: true })).site).toBeNull();
  await expect(mergeRound({ name: 'stale', from: 'centre', files })).rejects.toThrow(/2 files were refused/);
  const { card } = await mergeRound({ name: 'second', from: 'centre', files: await round({ from: 'centre' }) });
  expect(card).toMatchObject({ epochs: 6, federation: { round: 2, origin: 'centre' } });
});

test('surveys give the scaler of all captures together, and the rounds after them a model that flags a scanner', async () => {
  const merge = async (options) =>
    mergeRound({ name: 'own', from: 'own', replace: true, files: await round({ from: 'own', ...options }) });
  const { scaler } = await merge({ from: null });
  const { batch, nodeWeights } = trainingSet((await readLessons(captures, { featureSet: 'behaviour' }, {})).captures);
  fitScaler(batch, 'standard', nodeWeights).nodes.scale.forEach((scale, at) =>
    expect(scaler.nodes.scale[at]).toBeCloseTo(scale, 5),
  );

  await merge({ epochs: 15 });
  const trained = await merge({ epochs: 15 });
  const calibrated = await merge({ epochs: 0 });
  expect(calibrated.network).toEqual(trained.network);
  const { attacks } = writeScenario(file('scan.pcap'), { site: 'home', seed: 5, seconds: 150, attacks: ['ack-scan'] });
  const { analysis } = await analyzeCapture([file('scan.pcap')], { modelPath: resolveModel('own') });
  expect(analysis.hosts.filter(({ flagged }) => flagged).map(({ addresses }) => addresses[0])).toEqual([
    attacks[0].attackers[0],
  ]);
});

test('the threshold rises to clear all but 2% of the hosts of all sites', async () => {
  const update = { ...readUpdate(first[0]), hosts: 100 };
  update.scoreCounts.fill(0);
  Object.assign(update.scoreCounts, { 10: 97, [20 / SCORE_STEP - 1]: 1, [50 / SCORE_STEP]: 2 });
  await writeUpdate(file('busy'), update);
  expect((await mergeRound({ name: 'busy', files: [file('busy')] })).threshold).toBe(24);
});

test.each([
  ['a weight that is no number', (update) => (update.weights.decoder[3] = NaN), /decoder.*not finite/],
  ['an infinite weight', (update) => (update.weights.expected[0] = Infinity), /expected.*not finite/],
  ['weights of another size', (update) => (update.weights.decoder = new Float32Array(2)), /"decoder" do not fit/],
  ['missing weights', (update) => delete update.weights.decoder, /"decoder" do not fit/],
  ['another starting model', (update) => (update.base = { name: 'old', fingerprint: '0' }), /from the model "old"/],
  ['a false count', (update) => (update.hosts = 1e6), /counts of hosts and of scores disagree/],
  ["another's name", (update) => (update.site = 'home'), /site "home", as is/],
])('an update with %s is refused by name, and nothing is stored', async (_, damage, cause) => {
  const update = readUpdate(first[1]);
  damage(update);
  await writeUpdate(file('bad.gctupdate'), update);
  const { message } = await mergeRound({ name: 'never', files: [first[0], file('bad.gctupdate')] }).catch(
    (error) => error,
  );
  expect(message).toMatch(/1 file was refused\. \S*bad\.gctupdate/);
  expect(message).toMatch(cause);
  expect(modelNames()).not.toContain('never');
});

test('cut, foreign and missing files, and a survey among updates, are all named at once', async () => {
  writeFileSync(file('cut'), readFileSync(first[1]).subarray(0, 900));
  await exportUpdate({ site: 'late', captures, output: file('survey'), from: null });
  const files = [first[0], file('cut'), shippedModelPath(), file('gone'), file('survey')];
  await expect(mergeRound({ name: 'never', files })).rejects.toThrow(
    /cut is damaged.*is a model file, not a site update.*gone: no such file.*"late": it is a survey/,
  );
});

test('an attack in a capture is warned of, and a cancelled update writes nothing', async () => {
  writeScenario(file('attack.pcap'), { seconds: 150, attacks: ['ack-scan'] });
  const request = { site: 'home', captures: [file('attack.pcap')], epochs: 2 };
  expect((await exportUpdate({ ...request, output: file('warned') })).warnings).toEqual([
    expect.stringMatching(/seems to hold an attack/),
  ]);
  const stop = new AbortController();
  const context = { signal: stop.signal, onProgress: ({ stage }) => stage === 'Training' && stop.abort() };
  await expect(exportUpdate({ ...request, output: file('cancelled') }, context)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(existsSync(file('cancelled'))).toBe(false);
});

test('an update and a survey of format 1 open, and merge', async () => {
  const fixture = (name) => join(import.meta.dirname, '../model/fixtures', name);
  const merged = await mergeRound({
    name: 'old',
    from: fixture('format-1.gctmodel'),
    files: [fixture('format-1.gctupdate')],
  });
  expect(merged.card.federation).toMatchObject({ round: 1, origin: 'building' });
  expect((await mergeRound({ name: 'new', files: [fixture('format-1-survey.gctupdate')] })).card.federation.round).toBe(
    0,
  );
});
