// Writes the fixture of what following keeps, stopped in the middle of a generated capture:
//   node bench/following-fixture.ts VERSION
// It never replaces one. While a format is unreleased, remove its folder to make it again.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { followCapture } from '../src/engine/jobs/follow.ts';
import { writePieces } from '../src/engine/summaries/testing/pieces.ts';
import { writeScenario } from './generator/scenario.ts';

const state = join(import.meta.dirname, `../src/engine/following/fixtures/format-${process.argv[2] ?? 1}`);
if (existsSync(state)) throw new Error(`${state} exists.`);

const scratch = mkdtempSync(join(tmpdir(), 'gct-fixture-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');
try {
  const attacks = [{ name: 'ping-sweep' as const, start: 10, seconds: 10 }];
  writeScenario(join(scratch, 'home.pcap'), { site: 'home', seconds: 20, attacks });
  const [small] = await writePieces(join(scratch, 'home.pcap'), join(scratch, 'small'), [({ length }) => length < 200]);
  const bytes = readFileSync(small);
  writeFileSync(small, bytes.subarray(0, Math.floor(bytes.length * 0.8)));
  await followCapture(small, { state, once: true, onEvents() {} });
  writeFileSync(join(state, 'capture.pcapng.gz'), gzipSync(bytes, { level: 9 }));
} finally {
  rmSync(scratch, { recursive: true });
}
