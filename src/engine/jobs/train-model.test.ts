import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { hasTshark, scratchFiles, tshark } from '../../../bench/generator/testing.ts';
import { matchMany } from '../findings/selector/match-many.ts';
import { modelNames, resolveModel } from '../model/library.ts';
import { analyzeCapture } from './analyze.ts';
import { deleteModel, exportModel, importModel, listModels, useModel } from './models.ts';
import { writeSlices } from './packets.ts';
import { trainModel } from './train-model.ts';

const file = scratchFiles();
const good = file('good.pcap');
const SITE = { site: 'building', seed: 3, seconds: 400 };

async function changes(scenario, model = 'site') {
  const { attacks } = writeScenario(file('later.pcap'), { ...SITE, ...scenario });
  const { analysis } = await analyzeCapture([file('later.pcap')], { modelPath: resolveModel(model) });
  return { attack: attacks[0], analysis, found: analysis.findings.filter(({ kind }) => kind === 'baseline-change') };
}

beforeAll(async () => {
  writeScenario(good, SITE);
  await trainModel({ name: 'site', captures: [good], epochs: 30 });
});

describe('a baseline', () => {
  test('knows how often each outstation is polled, and which control links are new', async () => {
    const { analysis } = await changes({ attacks: ['rogue-modbus-write'] });
    const usual = analysis.controlLinks.filter(({ baseline }) => baseline !== 'new');
    expect(usual).toHaveLength(analysis.controlLinks.length - 1);
    expect(usual.length).toBeGreaterThan(0);
    for (const { baseline, pollSeconds } of usual) expect(baseline.pollSeconds).toBeCloseTo(pollSeconds, 0);
  });

  test('finds nothing new in its own traffic, and scores it lower than the shipped model does', async () => {
    const total = ({ analysis }) => analysis.hosts.reduce((sum, { score }) => sum + score, 0);
    const [own, shipped] = [await changes({}), await changes({}, 'default')];
    expect(own.analysis.findings).toEqual([]);
    expect(total(own)).toBeLessThan(total(shipped));
  });

  test("reports a known device's new peer", async () => {
    const { attack, found } = await changes({ attacks: ['new-peer'] });
    const finding = found.find(({ sources }) => sources[0] === attack.attackers[0]);
    expect(finding).toMatchObject({
      title: expect.stringMatching(/^New peer/),
      targets: attack.victims,
      service: { port: 445 },
    });
  });

  test('reports a new device', async () => {
    const { attack, found } = await changes({ attacks: [{ name: 'new-peer', by: 'stranger' }] });
    expect(found.find(({ title }) => title.startsWith('New device')).sources).toEqual([attack.attackers[0]]);
  });

  test('reports a write that the master never sent before', async () => {
    const { attack, found } = await changes({
      attacks: [{ name: 'rogue-modbus-write', by: 'building-controller', against: 'power-meter' }],
    });
    const finding = found.find(({ targets }) => targets[0] === attack.victims[0]);
    expect(finding).toMatchObject({
      title: expect.stringMatching(/^New command.*Write/),
      sources: [attack.attackers[0]],
    });
  });

  test.skipIf(!hasTshark)('gives each kind of change a filter and a slice that agree with tshark', async () => {
    const { analysis, found } = await changes({
      attacks: [
        'new-peer',
        { name: 'new-peer', by: 'stranger' },
        { name: 'rogue-modbus-write', by: 'building-controller', against: 'power-meter' },
      ],
    });
    expect(new Set(found.map(({ title }) => title.split(' ')[1]))).toEqual(new Set(['peer', 'device', 'command']));
    const slices = found.map((_, at) => ({ path: file(`change-${at}.pcapng`) }));
    const counts = await writeSlices(analysis.capture.files, slices, matchMany(found.map(({ selector }) => selector)));
    expect(counts).toEqual(found.map(({ packets }) => packets));
    const times = ['-T', 'fields', '-e', 'frame.time_epoch'];
    found.forEach(({ filter }, at) =>
      expect(tshark(slices[at].path, ...times), filter).toBe(tshark(file('later.pcap'), '-Y', filter, ...times)),
    );
  });

  test('calls nothing new on another network, and says so', async () => {
    const { analysis, found } = await changes({ site: 'home' });
    expect(found).toEqual([]);
    expect(analysis.health.limits.join()).toMatch(/baseline knows few or none/);
  });

  test('warns of an attack in its captures, and does not learn it', async () => {
    const scenario = { attacks: [{ name: 'connect-scan', by: 'stranger' }] };
    writeScenario(file('tainted.pcap'), { ...SITE, ...scenario });
    const { warnings } = await trainModel({ name: 'tainted', captures: [file('tainted.pcap')], epochs: 30 });
    expect(warnings).toEqual([expect.stringMatching(/tainted\.pcap seems to hold an attack.*scan/)]);
    const { attack, analysis } = await changes(scenario, 'tainted');
    expect(analysis.hosts.filter(({ flagged }) => flagged).map(({ id }) => id)).toEqual([attack.attackers[0]]);
  });

  const lemay = join(process.env.GCT_SHARED_DIR ?? '../shared', 'data/traffic/attacks/lemay-');
  test.skipIf(!hasTshark || !existsSync(`${lemay}moving-files.pcap`))('of 90 s ranks the rogue RTU first', async () => {
    const { analysis: whole } = await analyzeCapture([`${lemay}moving-files.pcap`]);
    const from = String(Date.parse(whole.capture.lastTime) / 1000 - 90);
    execFileSync('editcap', ['-A', from, `${lemay}moving-files.pcap`, file('lemay.pcap')]);
    const { warnings } = await trainModel({ name: 'lemay', captures: [file('lemay.pcap')] });
    const { analysis } = await analyzeCapture([`${lemay}characterization.pcap`], { modelPath: resolveModel('lemay') });
    expect(warnings).toEqual([]);
    expect(analysis.hosts.toSorted((a, b) => b.score - a.score)[0].id).toBe('192.168.1.101');
  });
});

test.each(['behaviour', 'paper'])(
  'training from scratch on the %s features reports progress and sets a threshold',
  async (featureSet) => {
    const stages = new Set();
    const request = { name: featureSet, captures: [good], from: null, featureSet, epochs: 5 };
    const { model } = await trainModel(request, { onProgress: ({ stage }) => stages.add(stage) });
    expect([...stages].slice(-2)).toEqual(['Training', 'Setting the threshold']);
    expect((await changes({}, featureSet)).analysis.model).toMatchObject({
      name: featureSet,
      threshold: model.threshold,
    });
    expect(model.threshold).toBeGreaterThan(0);
  },
);

test('a cancelled or diverging run replaces no model', async () => {
  const before = await listModels();
  const controller = new AbortController();
  const request = { name: 'site', captures: [good], replace: true };
  await expect(trainModel(request, { signal: controller.signal, onEpoch: () => controller.abort() })).rejects.toThrow(
    /abort/,
  );
  await expect(trainModel({ ...request, learningRate: 1000 })).rejects.toThrow(/diverged/);
  expect(await listModels()).toEqual(before);
});

test.each([
  ['site', /already a model/],
  ['SITE', /already a model/],
  ['Default', /shipped model/],
  ['../outside', /cannot name a model/],
  ['', /cannot name a model/],
])('"%s" is refused as a new name', async (name, message) => {
  await expect(trainModel({ name, captures: [good] })).rejects.toThrow(message);
});

test('a model is exported, imported, used and deleted', async () => {
  await exportModel('site', file('Plant 2.gctmodel'));
  await importModel(file('Plant 2.gctmodel'));
  await useModel('Plant 2');
  expect((await listModels()).filter(({ active }) => active)).toMatchObject([
    { name: 'Plant 2', site: { devices: expect.any(Number) } },
  ]);
  expect((await analyzeCapture([good])).analysis.model.name).toBe('Plant 2');

  expect(deleteModel('Plant 2')).toBe(true);
  expect(modelNames()).not.toContain('Plant 2');
  expect((await analyzeCapture([good])).analysis.model.name).toBe('default');
  await expect(useModel('Plant 2')).rejects.toThrow(/no model "Plant 2"/);
  expect(() => deleteModel('default')).toThrow(/cannot be deleted/);
});
