import { expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { PAPER_MODE_WEAKNESS } from '../../shared/lab.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { readGraph } from '../jobs/read-graph.ts';
import { fitToCapture } from './paper-mode.ts';

const file = scratchFiles();

test('each forged address is a node, scaled to [0, 1], and about a tenth are flagged', async () => {
  writeScenario(file('flood.pcap'), { attacks: [{ name: 'forged-syn-flood', seconds: 3 }] });
  const { graph } = await readGraph([file('flood.pcap')]);
  const { views, judgement, threshold, parts } = await fitToCapture(graph, { epochs: 3 });
  const { nodes, width, features } = judgement.scaled;
  expect(width).toBe(4);
  expect(Object.values(parts).map(({ length }) => Math.round((100 * length) / nodes))).toEqual([70, 15, 15]);
  expect(nodes).toBeGreaterThan(5 * graph.hosts.count);
  expect(new Set(views.host).size).toBeLessThanOrEqual(graph.hosts.count);
  expect(features.filter((value) => value >= 0 && value <= 1).length).toBeGreaterThan(0.99 * features.length);
  // Forged addresses are alike, so many tie with the threshold.
  const { nodeScores } = judgement;
  expect(nodeScores.filter((score) => score > threshold).length / nodes).toBeLessThan(0.13);
  expect(nodeScores.filter((score) => score >= threshold).length / nodes).toBeGreaterThan(0.07);
});

test('an analysis in paper mode flags hosts of a clean capture, says so, and repeats itself', async () => {
  writeScenario(file('clean.pcap'), { site: 'home', seconds: 200 });
  const run = async () => (await analyzeCapture([file('clean.pcap')], { paperMode: true })).analysis;
  const analysis = await run();
  expect(analysis.model.name).toBe('paper mode');
  expect(analysis.health.limits).toContain(PAPER_MODE_WEAKNESS);
  expect(analysis.hosts.filter(({ flagged }) => flagged).length).toBeGreaterThan(0);
  expect((await run()).hosts).toEqual(analysis.hosts);
});
