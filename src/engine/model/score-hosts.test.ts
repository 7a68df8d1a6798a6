import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { hostId } from '../graph/hosts.ts';
import { readGraph } from '../jobs/read-graph.ts';
import { loadModel, scoreHosts } from './score-hosts.ts';

const file = scratchFiles();
const path = file('scenario.pcap');

async function score(scenario) {
  const { attacks } = writeScenario(path, scenario);
  const { graph } = await readGraph([path]);
  const scores = await scoreHosts(graph, await loadModel());
  const ranked = [...scores.score.keys()].sort((a, b) => scores.score[b] - scores.score[a]);
  return {
    attack: attacks[0],
    graph,
    scores,
    ranked,
    flagged: ranked.filter((host) => scores.score[host] > scores.info.threshold),
  };
}

test.each(['home', 'office', 'plant'])('the shipped model flags nobody in an ordinary %s', async (site) => {
  const { scores, flagged } = await score({ site, seed: 7 });
  expect(scores.judged.filter(Boolean).length).toBeGreaterThan(4);
  expect(flagged).toEqual([]);
});

function expectExplained({ peak, features, neighbours, series }, attack, feature) {
  expect(peak.start < attack.end && peak.end > attack.start).toBe(true);
  expect(features[0].name).toMatch(feature);
  expect(features[0].observed).toBeGreaterThan(5 * features[0].expected);
  expect(features.reduce((sum, { share }) => sum + share, 0)).toBeGreaterThan(0.7);
  expect(neighbours.length).toBeGreaterThan(0);
  expect(neighbours.reduce((sum, { attention }) => sum + attention, 0)).toBeLessThanOrEqual(1.03);
  expect(series.length).toBeGreaterThan(0);
}

test.each([
  ['syn-scan', /Ports|Attempts/],
  ['dns-tunnel', /Names|Queries/],
  ['telnet-guessing', /ogin/],
  ['arp-poisoning', /Claims|ArpReplies/],
])('it flags the source of a %s alone, and says why and when', async (name, feature) => {
  const { attack, graph, scores, flagged } = await score({ site: 'building', seed: 7, attacks: [name] });
  expect(flagged.map((host) => hostId(graph, host))).toEqual([attack.attackers[0]]);
  expectExplained(scores.explain(flagged[0]), attack, feature);
});

// Its totals look ordinary, so only an edge shows it. That takes it to about the threshold, on either side.
test('it ranks the source of a padded peer search far ahead of the rest, by one conversation', async () => {
  const { attack, graph, scores, ranked } = await score({ site: 'building', seed: 7, attacks: ['padded-peer-search'] });
  expect(hostId(graph, ranked[0])).toBe(attack.attackers[0]);
  expect(scores.score[ranked[0]]).toBeGreaterThan(2 * scores.score[ranked[1]]);
  expectExplained(scores.explain(ranked[0]), attack, /^(failedFlows|ports|flows)$/);
});

test('a host that starts nothing is not judged, and shares a community with a client', async () => {
  const { graph, scores } = await score({ site: 'building' });
  const { client, server } = graph.links;
  const link = server.findIndex(
    (host, at) =>
      !scores.judged[host] && scores.judged[client[at]] && server.lastIndexOf(host) === server.indexOf(host),
  );
  expect([scores.score[server[link]], scores.explain(server[link])]).toEqual([0, null]);
  expect(scores.community[server[link]]).toBe(scores.community[client[link]]);
  expect(new Set(scores.community).size).toBeGreaterThan(2);
});

test('a capture without packets scores nobody', async () => {
  writeFileSync(path, Buffer.from('d4c3b2a1020004000000000000000000ffff000001000000', 'hex'));
  const scores = await scoreHosts((await readGraph([path])).graph, await loadModel());
  expect(scores.score).toHaveLength(0);
});

test('the CLI scores alike on both backends, and neither prints anything', () => {
  writeScenario(path, { site: 'building', seconds: 150, attacks: ['syn-scan'] });
  const [native, wasm] = ['', 'wasm'].map((GCT_BACKEND) => {
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [join(import.meta.dirname, '../../cli/gct.ts'), 'analyze', path, '--json'],
      {
        encoding: 'utf8',
        env: { ...process.env, GCT_BACKEND, TF_CPP_MIN_LOG_LEVEL: undefined },
      },
    );
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  });
  if (process.env.GCT_REQUIRE_RUNTIMES) expect(native.model.backend).toBe('native');
  expect(wasm.model.backend).toBe('wasm');
  for (const { id, score } of native.hosts)
    expect(wasm.hosts.find((host) => host.id === id).score).toBeCloseTo(score, 2);
});
