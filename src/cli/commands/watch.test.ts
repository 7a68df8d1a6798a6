import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { standingFindings } from '../../engine/following/testing/listener.ts';
import { analyzeCapture } from '../../engine/jobs/analyze.ts';
import { essentialsOf } from '../../engine/summaries/testing/pieces.ts';

const entry = join(import.meta.dirname, '../gct.ts');
const file = scratchFiles();
let early, late, expected;
beforeAll(async () => {
  const attacks = [
    { name: 'syn-scan', start: 10 },
    { name: 'forged-syn-flood', start: 110, seconds: 10 },
  ];
  writeScenario(file('whole.pcap'), { site: 'home', seconds: 120, attacks });
  const bytes = readFileSync(file('whole.pcap'));
  [early, late] = [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)];
  expected = essentialsOf((await analyzeCapture([file('whole.pcap')])).analysis.findings);
});

function watch(...args) {
  const child = spawn(process.execPath, [entry, 'watch', ...args]);
  const events = [];
  const lines = createInterface(child.stdout).on('line', (line) => events.push(JSON.parse(line)));
  return { child, events, firstLine: once(lines, 'line'), ended: once(child, 'close') };
}

test('a pipe gives findings while it is open, and all of them at its end', async () => {
  const { child, events, firstLine, ended } = watch('-');
  child.stdin.write(early);
  await firstLine;
  expect(events[0]).toMatchObject({ event: 'new', finding: { kind: 'port-scan' } });
  child.stdin.end(late);
  expect(await ended).toEqual([0, null]);
  expect(essentialsOf(standingFindings(events))).toEqual(expected);
});

test.skipIf(process.platform === 'win32')('a signal ends the following of a silent pipe', async () => {
  const { child, firstLine, ended } = watch('-');
  await new Promise((written) => child.stdin.write(early, written));
  await firstLine;
  child.kill('SIGINT');
  expect(await ended).toEqual([0, null]);
});

test('a second watcher is refused, and after a kill the next goes on without loss', async () => {
  writeFileSync(file('growing.pcap'), early);
  const killed = watch(file('growing.pcap'));
  await killed.firstLine;
  const second = spawnSync(process.execPath, [entry, 'watch', file('growing.pcap'), '--once'], { encoding: 'utf8' });
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`Process ${killed.child.pid}`) });
  killed.child.kill('SIGKILL');
  await killed.ended;

  appendFileSync(file('growing.pcap'), late);
  const next = watch(file('growing.pcap'), '--once');
  expect(await next.ended).toEqual([0, null]);
  const events = [...killed.events, ...next.events];
  expect(events.filter(({ event }) => event === 'new').map(({ finding }) => finding.kind)).toEqual([
    'port-scan',
    'syn-flood',
  ]);
  expect(essentialsOf(standingFindings(events))).toEqual(expected);
});
