// Writes the fixtures of model files and site updates from generated traffic: node bench/model-fixtures.ts
// It never replaces them. While their format is unreleased, remove the folder to make them again.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exportUpdate } from '../src/engine/jobs/federate.ts';
import { exportModel } from '../src/engine/jobs/models.ts';
import { trainModel } from '../src/engine/jobs/train-model.ts';
import { writeScenario } from './generator/scenario.ts';

const folder = join(import.meta.dirname, '../src/engine/model/fixtures');
mkdirSync(folder);
const scratch = mkdtempSync(join(tmpdir(), 'gct-fixture-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');
try {
  const captures = [join(scratch, 'building.pcap')];
  writeScenario(captures[0], { site: 'building', seed: 1 });
  await trainModel({ name: 'building', captures, epochs: 10 });
  await exportModel('building', join(folder, 'format-1.gctmodel'));
  await exportUpdate({ site: 'building', captures, from: 'building', output: join(folder, 'format-1.gctupdate') });
  await exportUpdate({ site: 'building', captures, from: null, output: join(folder, 'format-1-survey.gctupdate') });
} finally {
  rmSync(scratch, { recursive: true });
}
