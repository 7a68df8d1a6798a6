// Writes the fixture of a summary format from generated traffic: node bench/summary-fixture.ts VERSION
// It never replaces one. While a format is unreleased, remove its file to make it again.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { summarize } from '../src/engine/jobs/summarize.ts';
import { writeScenario } from './generator/scenario.ts';

const fixture = join(import.meta.dirname, `../src/engine/summaries/fixtures/format-${process.argv[2] ?? 1}.gctsum`);
if (existsSync(fixture)) throw new Error(`${fixture} exists.`);

const scratch = mkdtempSync(join(tmpdir(), 'gct-fixture-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');
try {
  const capture = join(scratch, 'building.pcap');
  const attacks = (['ping-sweep', 'rogue-modbus-write', 'dns-tunnel'] as const).map((name) => ({ name, start: 40 }));
  writeScenario(capture, { site: 'building', seconds: 100, attacks });
  mkdirSync(dirname(fixture), { recursive: true });
  await summarize([capture], fixture, { site: 'building' });
} finally {
  rmSync(scratch, { recursive: true });
}
