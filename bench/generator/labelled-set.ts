import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ATTACK_NAMES, ATTACKS } from './attacks/index.ts';
import type { CaptureLabel } from './labels.ts';
import { writeScenario, type Scenario } from './scenario.ts';
import { SITES, type SiteName } from './sites.ts';
import { range } from './wire/bytes.ts';

const SEEDS_PER_SITE = 3;
const BENIGN_SECONDS = 900;
/** Long enough for an office to hide the 200 packets of Telnet guessing among 100,000. */
const HAYSTACK_SECONDS = 1800;

/** Each site without an attack, and each attack that one capture can show, by file name. */
export function labelledScenarios(seed: number): [name: string, scenario: Scenario][] {
  const benign = (Object.keys(SITES) as SiteName[]).flatMap((site) =>
    range(SEEDS_PER_SITE, seed).map((own): [string, Scenario] => [
      `benign-${site}-${own}`,
      { site, seed: own, seconds: BENIGN_SECONDS },
    ]),
  );
  const attacks = ATTACK_NAMES.filter((name) => !ATTACKS[name].needsBaseline).map((name, index): [string, Scenario] => [
    name,
    { seed: seed * 1000 + index, attacks: [name], seconds: name === 'telnet-guessing' ? HAYSTACK_SECONDS : undefined },
  ]);
  return [...benign, ...attacks];
}

export function writeLabelledSet(folder: string, seed: number): CaptureLabel[] {
  mkdirSync(folder, { recursive: true });
  const labels = labelledScenarios(seed).map(([name, scenario]) =>
    writeScenario(join(folder, `${name}.pcap`), scenario),
  );
  writeFileSync(join(folder, 'labels.json'), `${JSON.stringify(labels, null, 1)}\n`);
  return labels;
}
