import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataPath } from '../../engine/paths.ts';
import { saveAnalysis, withStore } from '../../engine/store/index.ts';
import { scratchFolder } from '../../engine/store/testing/folders.ts';
import { makeFinding, makeResult } from '../../engine/store/testing/results.ts';

const run = (args, input?) =>
  spawnSync(process.execPath, [join(import.meta.dirname, '../gct.ts'), ...args], { input, encoding: 'utf8' });

function gct(...args) {
  const { status, stdout, stderr } = run([...args, '--json']);
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

test('a case is judged, annotated, safelisted and taken to another data folder', async () => {
  const findings = [makeFinding('f1', { title: 'Scan by \x1b[2J\u202e' }), makeFinding('f2', { type: 'dos' })];
  await withStore((store) => saveAnalysis(store, 'Lobby', makeResult({ findings })));
  gct('case', 'set', 'lobby', '--status', 'closed', '--tags', 'iot, two words');
  gct('case', 'verdict', 'lobby', 'f1', 'confirmed');
  run(['case', 'note', 'lobby', '--host', '02:00:00:AA:BB:13', '-'], '\ufeffOwned by\r\nfacilities \x1b[2J\r\n');
  expect(run(['case', 'note', 'lobby', '--host', '10.0.0.13', '--replace', '-'], '').stderr).toContain('is empty');
  expect(run(['case', 'note', 'lobby', '-'], Buffer.from('café', 'latin1')).stderr).toContain('not UTF-8');
  gct('safelist', 'add', '--device', '10.0.0.5', '--type', 'dos', '--reason', 'Load test');
  expect(gct('safelist', 'list', '--case', 'lobby')).toMatchObject([{ hides: [{ id: 'f2' }] }]);

  const { stdout } = run(['case', 'show', 'lobby']);
  expect(stdout).toContain('1 finding, and 1 hidden');
  expect(stdout).toMatch(/f1 +medium +confirmed +Scan by/);
  expect([...'\x1b\u202e'].filter((control) => stdout.includes(control))).toEqual([]);

  const file = join(scratchFolder(), 'lobby.gctcase');
  const elsewhere = ['--data-dir', scratchFolder(), 'case'];
  expect(run(['case', 'backup', '-o', dataPath('cases.db'), '--force']).stderr).toContain('keeps its own data');
  gct('case', 'export', 'lobby', '-o', file);
  gct(...elsewhere, 'import', file);
  expect(gct(...elsewhere, 'show', 'lobby')).toMatchObject({
    case: { status: 'closed', tags: ['iot', 'two words'] },
    notes: [{ subject: { id: '10.0.0.13' }, text: 'Owned by\nfacilities \x1b[2J' }],
  });
  expect(run([...elsewhere, 'verify', 'lobby']).status).toBe(0);
  expect(run([...elsewhere, 'verify', 'lobby', '--head', '0'.repeat(64)]).status).toBe(1);
});

test('settings are set and reset by key', () => {
  expect(gct('settings', 'set', 'gateways', '10.0.0.1, 10.0.0.2').gateways).toEqual(['10.0.0.1', '10.0.0.2']);
  expect(run(['settings', 'set', 'thresholds.no.such', '1']).status).toBe(1);
  expect(gct('settings', 'reset', 'gateways').gateways).toEqual([]);
  expect(run(['settings', 'set', 'sensitivity', '1,5'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"1,5" is not a number'),
  });
});

test('a case lists the findings of all its captures, and finds one that was moved', async () => {
  const moved = join(scratchFolder(), 'renamed.pcap');
  writeFileSync(moved, 'abc');
  const second = makeResult({ findings: [makeFinding('f2', { severity: 'low' })] });
  second.analysis.capture.files[0].sha256 = hash('sha256', 'abc');
  for (const result of [makeResult(), second]) await withStore((store) => saveAnalysis(store, 'Two', result));
  expect(run(['case', 'show', 'two']).stdout).toMatch(/Port scan f2.*Port scan f1/s);
  expect(gct('case', 'list')).toContainEqual(expect.objectContaining({ title: 'Two', worst: 'medium' }));
  expect(run(['case', 'locate', 'two', import.meta.filename]).status).toBe(1);
  gct('case', 'locate', 'two', import.meta.filename, moved);
  expect(gct('case', 'verify', 'two').captures).toMatchObject([{ path: moved, state: 'intact' }, { state: 'missing' }]);
});
