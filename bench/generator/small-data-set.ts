import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScenario, type Scenario } from './scenario.ts';

const SCENARIOS: Record<string, Scenario> = {
  'north-quiet': { site: 'home', seed: 1, seconds: 60 },
  'south-quiet': { site: 'home', seed: 2, seconds: 60 },
  'east-quiet': { site: 'home', seed: 3, seconds: 60 },
  'west-quiet': { site: 'home', seed: 4, seconds: 60 },
  'red-scan': { site: 'home', seed: 5, seconds: 60, attacks: [{ name: 'syn-scan', start: 20, seconds: 30 }] },
  'green-scan': { site: 'home', seed: 6, seconds: 60, attacks: [{ name: 'syn-scan', start: 20, seconds: 30 }] },
  'blue-spoof': { site: 'home', seed: 7, seconds: 60, attacks: [{ name: 'arp-poisoning', start: 20, seconds: 30 }] },
};

/** Hardly more than a split takes, for tests of the model lab. Gives the path of its labels. */
export function writeSmallDataSet(folder: string): string {
  const labels = Object.entries(SCENARIOS).map(([name, scenario]) =>
    writeScenario(join(folder, `${name}.pcap`), scenario),
  );
  writeFileSync(join(folder, 'labels.json'), JSON.stringify(labels, null, 1));
  return join(folder, 'labels.json');
}
