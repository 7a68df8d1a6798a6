// Kills a process that writes to the case store at random moments. Usage: node bench/kill-store.ts [KILLS]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { killWriters } from '../src/engine/store/testing/kills.ts';

const kills = Number(process.argv[2] ?? 200);
const folder = mkdtempSync(join(tmpdir(), 'gct-kills-'));
process.env.GCT_DATA_DIR = folder;
try {
  const report = await killWriters(kills);
  console.log({ kills, ...report });
  process.exitCode = report.faults.length ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true });
}
