import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { analyzeCapture } from '../../engine/jobs/analyze.ts';
import { cutByTime, essentialsOf } from '../../engine/summaries/testing/pieces.ts';

const entry = join(import.meta.dirname, '../gct.ts');
const file = scratchFiles();
// Debian's moreutils has another program of this name.
const hasParallel = spawnSync('parallel', ['--version'], { encoding: 'utf8' }).stdout?.startsWith('GNU parallel');

beforeAll(() => {
  writeScenario(file('whole.pcap'), { site: 'home', attacks: ['slow-scan', 'dns-tunnel'] });
});

test('summarising needs no native addon, and the centre prints the site', () => {
  const withoutAddons = ['--no-addons', entry];
  const summarized = execFileSync(process.execPath, [
    ...withoutAddons,
    'summarize',
    file('whole.pcap'),
    '--site',
    'flat',
    '-o',
    file('flat.gctsum'),
    '--json',
  ]);
  expect(JSON.parse(summarized)).toMatchObject({ site: 'flat', judged: true, alerts: 2 });
  const text = execFileSync(process.execPath, [...withoutAddons, 'analyze', file('flat.gctsum')], { encoding: 'utf8' });
  expect(text).toContain('seen at flat');
  expect(text).toContain('WASM backend');
});

test.skipIf(!hasParallel)('GNU parallel spreads the summarising of rotated files', async () => {
  for (const name of ['rotated files', 'summaries']) mkdirSync(file(name));
  const pieces = await cutByTime(file('whole.pcap'), join(file('rotated files'), 'part'), 4);
  const command = [
    process.execPath,
    entry,
    'summarize',
    '{}',
    '--site',
    'flat',
    '-o',
    join(file('summaries'), '{/}.gctsum'),
  ];
  execFileSync('parallel', ['--quote', '--jobs', '2', ...command, ':::', ...pieces], {
    env: { ...process.env, PARALLEL_HOME: file('.') },
    stdio: 'pipe',
  });
  expect(readdirSync(file('summaries'))).toHaveLength(4);
  const [whole, spread] = await Promise.all([
    analyzeCapture([file('whole.pcap')]),
    analyzeCapture([file('summaries')]),
  ]);
  expect(whole.analysis.findings).toHaveLength(2);
  expect(essentialsOf(spread.analysis.findings)).toEqual(essentialsOf(whole.analysis.findings));
});
