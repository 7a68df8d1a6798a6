import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { isInstalled, scratchFile } from '../../engine/reports/testing/subjects.ts';

const entry = join(import.meta.dirname, '../gct.ts');
const gct = (...args) => spawnSync(process.execPath, [entry, ...args], { encoding: 'latin1' });
const capture = scratchFile('scan.pcap');

beforeAll(() => void writeScenario(capture, { attacks: ['syn-scan'] }));

test('the format follows the name of the output, which is not written over unasked', () => {
  const output = scratchFile('ticket.pdf');
  expect(gct('report', capture, '-o', output)).toMatchObject({ status: 0, stdout: '' });
  expect(readFileSync(output, 'latin1')).toMatch(/^%PDF-/);
  expect(gct('report', capture, '-o', output)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
});

test.each([
  [[]],
  [[capture, '--case', 'x']],
  [[capture, '--format', 'docx']],
  [[capture, '-o', scratchFile('ticket.docx')]],
  [[capture, '--sections', 'gossip']],
])('wrong usage exits with 2: %j', (args) => expect(gct('report', ...args)).toMatchObject({ status: 2, stdout: '' }));

test.skipIf(process.platform !== 'linux' || !isInstalled('script'))(
  'a binary format is not written to a terminal',
  () => {
    const line = `"${process.execPath}" "${entry}" report "${capture}" --format pdf`;
    const { status, stdout } = spawnSync('script', ['-qec', line, '/dev/null'], { encoding: 'utf8' });
    expect(status).toBe(2);
    expect(stdout).toContain('would garble the terminal');
  },
);

test('advise prints a rule file, with what it would cut as comments', () => {
  const { status, stdout } = gct('advise', capture, '--format', 'openflow', '--isolate', '--finding', 'F1');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^# Isolate .* It would .*\npriority=40000,dl_src=[\da-f:]{17},actions=drop\n$/m);
});
