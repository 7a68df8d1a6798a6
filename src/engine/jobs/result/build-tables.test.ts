import { afterAll, expect, test } from 'vitest';
import { writeScenario } from '../../../../bench/generator/scenario.ts';
import { createScratch } from '../../capture/testing/containers.ts';
import { analyzeCapture } from '../analyze.ts';

const { save, remove } = createScratch();
afterAll(remove);

async function protocolsOf(attacks) {
  const path = save('capture.pcap', '');
  writeScenario(path, { site: 'home', seed: 1, seconds: 300, attacks });
  return new Map((await analyzeCapture([path])).analysis.protocols.map(({ name, packets }) => [name, packets]));
}

test('the probes of a scan count as TCP, not as the services of their ports', async () => {
  const [ordinary, scanned] = [await protocolsOf([]), await protocolsOf(['syn-scan'])];
  expect([...scanned.keys()].filter((name) => !ordinary.has(name) && name !== 'TCP')).toEqual([]);
  expect(scanned.get('TCP')).toBeGreaterThan((ordinary.get('TCP') ?? 0) + 500);
});
