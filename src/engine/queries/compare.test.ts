import { beforeAll, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { compareAnalyses } from './compare.ts';
import { analyzeSample } from './testing.ts';

const scratch = scratchFiles();
let sample;
const titles = ({ items }, change) => items.filter((item) => item.change === change).map(({ title }) => title);
const withCamera = (changes) => {
  const hosts = sample.analysis.hosts.map((host) => (host.id === '10.20.0.15' ? { ...host, ...changes } : host));
  return { ...sample, analysis: { ...sample.analysis, hosts } };
};

beforeAll(async () => {
  sample = await analyzeSample();
}, 60_000);

test('a capture does not differ from itself', () => {
  for (const { counts, items } of Object.values(compareAnalyses(sample, sample))) {
    expect(items).toEqual([]);
    expect(counts.same).toBeGreaterThan(0);
  }
});

test('a new lease changes the device, and neither its links nor its services', () => {
  const { devices, links, services } = compareAnalyses(
    sample,
    withCamera({ id: '10.20.0.99', label: '10.20.0.99', addresses: ['10.20.0.99'] }),
  );
  expect(devices.items).toMatchObject([
    { change: 'changed', host: '10.20.0.99', details: ['Addresses: now 10.20.0.99; no longer 10.20.0.15'] },
  ]);
  expect([...links.items, ...services.items]).toEqual([]);
});

test('another card at a known address is told', () => {
  const { devices } = compareAnalyses(sample, withCamera({ macs: ['02:00:00:00:00:01'] }));
  expect(devices.items).toMatchObject([
    { change: 'changed', details: [expect.stringContaining('MAC: now 02:00:00:00:00:01')] },
  ]);
});

test('an intruder and its links are new, and gone the other way round', async () => {
  const analyze = (name, attacks) => {
    writeScenario(scratch(name), { site: 'home', seed: 3, seconds: 300, attacks });
    return analyzeCapture([scratch(name)], {});
  };
  const [quiet, attacked] = [await analyze('quiet.pcap', []), await analyze('attacked.pcap', ['arp-poisoning'])];
  const [intruder] = attacked.analysis.findings.find(({ type }) => type === 'mitm').sources;
  const forwards = compareAnalyses(quiet, attacked);
  expect(titles(forwards.devices, 'new')).toEqual([expect.stringContaining(intruder)]);
  expect(titles(forwards.links, 'new').some((title) => title.includes(intruder))).toBe(true);
  const backwards = compareAnalyses(attacked, quiet);
  for (const part of ['devices', 'links', 'services'])
    expect(titles(backwards[part], 'gone').sort()).toEqual(titles(forwards[part], 'new').sort());
}, 60_000);

test('traffic that was not understood is not called gone', () => {
  const blind = {
    ...sample,
    analysis: { ...sample.analysis, health: { ...sample.analysis.health, unanalysable: 'It is encrypted.' } },
  };
  expect(() => compareAnalyses(sample, blind)).toThrow('cannot be compared. It is encrypted.');
});
