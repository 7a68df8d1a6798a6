import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSmallDataSet } from '../../../bench/generator/small-data-set.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';

const entry = join(import.meta.dirname, '../gct.ts');
const gct = (...args) => spawnSync(process.execPath, [entry, 'evaluate', ...args], { encoding: 'utf8' });
const file = scratchFiles();

test('the JSON has a row for each model', () => {
  const labels = writeSmallDataSet(file('.'));
  const { status, stdout } = gct(labels, '--seeds', '2', '--epochs', '2', '--models', 'gct,sparse', '--json');
  expect(status).toBe(0);
  const { models, splits } = JSON.parse(stdout);
  expect(models).toMatchObject(
    ['gct', 'sparse'].map((name) => ({ name, auc: expect.any(Number), f1: expect.any(Number) })),
  );
  expect(splits.map(({ seed }) => seed)).toEqual([1, 2]);
});

test.for([[], ['a.json', '--cases'], ['a.json', '--models', 'oracle']])('wrong usage exits with 2: %j', (args) => {
  expect(gct(...args)).toMatchObject({ status: 2, stdout: '' });
});
