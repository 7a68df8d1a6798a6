import { expect, test } from 'vitest';
import { writeScenario } from '../../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../../bench/generator/testing.ts';
import { readGraph } from '../../jobs/read-graph.ts';
import { HostKind, hostId, macText } from '../hosts.ts';
import { behaviour } from './behaviour.ts';
import { F } from './catalogue.ts';
import { paper } from './paper.ts';

const path = scratchFiles()('scenario.pcap');

async function extract(scenario, set = behaviour, windows = undefined) {
  const [attack] = writeScenario(path, { site: 'building', ...scenario }).attacks;
  const { graph } = await readGraph([path]);
  const views = set.extract(graph, windows);
  const hosts = [...Array(graph.hosts.count).keys()];
  const find = (names) =>
    hosts.find(
      (host) => names.includes(hostId(graph, host)) || names.includes(macText(graph.traffic, graph.hosts.mac[host])),
    );
  const value = (node, column) => set.toUnits(views.batch.features[node * views.batch.width + column], column);
  const nodesOf = (host) => [...views.host.keys()].filter((node) => views.host[node] === host);
  return {
    attack,
    graph,
    views,
    hosts,
    find,
    value,
    nodesOf,
    whole: (host, column) => value(views.wholeNode[host], column),
  };
}

test("a forged flood counts against its crowd and its real sender, and the victim's replies against nobody", async () => {
  const { attack, graph, hosts, find, whole } = await extract({ attacks: ['forged-syn-flood'] });
  const crowd = hosts.find((host) => graph.hosts.kind[host] === HostKind.Crowd);
  for (const host of [crowd, find([attack.sender])]) {
    expect(whole(host, F.failedAttempts) / attack.matchedPackets).toBeCloseTo(1, 1);
    expect(whole(host, F.sourceAddresses)).toBeGreaterThan(attack.matchedPackets / 2);
  }
  expect(whole(find(attack.victims), F.peers)).toBeLessThan(10);
});

test("a host's windows add up to its whole, and a scan shows in its own window alone", async () => {
  const { attack, views, find, value, nodesOf } = await extract({
    seconds: 500,
    attacks: [{ name: 'syn-scan', by: 'reception-pc', start: 200 }],
  });
  const [whole, ...windows] = nodesOf(find(attack.attackers));
  const total = windows.reduce((sum, node) => sum + value(node, F.bytesSent), 0);
  expect(total / value(whole, F.bytesSent)).toBeCloseTo(1, 2);
  for (const node of windows) {
    const overlaps = views.start[node] < attack.end && views.end[node] > attack.start;
    if (!overlaps) expect(value(node, F.failedPorts)).toBeLessThan(5);
  }
  expect(Math.max(...windows.map((node) => value(node, F.failedPorts)))).toBeGreaterThan(100);
  expect(windows.map((node) => views.batch.previous[node])).toEqual([-1, ...windows.slice(0, -1)]);
});

test('with room for one window a host, the one with the attack is kept', async () => {
  const scenario = { seconds: 500, attacks: [{ name: 'syn-scan', by: 'reception-pc', start: 200 }] };
  const { attack, find, value, nodesOf } = await extract(scenario, behaviour, 1);
  const [, ...windows] = nodesOf(find(attack.attackers));
  expect(windows.map((node) => value(node, F.failedPorts) > 100)).toEqual([true]);
});

test('an hour of steady polling looks like ten minutes of it', async () => {
  const busiest = async (seconds) => {
    const { views, whole, hosts } = await extract({ seconds });
    const master = hosts.find((host) => views.wholeNode[host] >= 0 && whole(host, F.controlShare) > 0.5);
    return whole(master, F.packets);
  };
  expect((await busiest(3600)) / (await busiest(600))).toBeCloseTo(1, 1);
});

test("the paper's features count replies too, over a symmetric graph", async () => {
  const { attack, views, find, whole } = await extract({ attacks: ['forged-syn-flood'] }, paper);
  expect(whole(find(attack.victims), 2)).toBeGreaterThan(100);
  const { source, target } = views.batch;
  const edges = (from, to) => Array.from(from, (node, edge) => `${node} ${to[edge]}`).sort();
  expect(edges(source, target)).toEqual(edges(target, source));
});
