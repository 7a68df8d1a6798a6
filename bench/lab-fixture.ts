// Writes the fixture of a stored evaluation, from generated traffic: node bench/lab-fixture.ts. It never replaces one.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { evaluate } from '../src/engine/jobs/evaluate.ts';
import { writeSmallDataSet } from './generator/small-data-set.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gct-fixture-'));
process.env.GCT_DATA_DIR = scratch;
try {
  const { path } = await evaluate({ labels: writeSmallDataSet(scratch), seeds: 1, epochs: 5, architectures: ['gct'] });
  const stored = { ...JSON.parse(readFileSync(path, 'utf8')), source: '/captures/labels.json' };
  const fixture = join(import.meta.dirname, `../src/engine/lab/fixtures/evaluation-${stored.format}.json`);
  writeFileSync(fixture, JSON.stringify(stored), { flag: 'wx' });
} finally {
  rmSync(scratch, { recursive: true });
}
