import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { lockFolder } from './lock.ts';

const file = scratchFiles();

/** Contends until all have held the lock often. Making the folder "held" fails if another holds it too. */
const CONTENDER = `
  import { mkdirSync, readdirSync, rmdirSync } from 'node:fs';
  import { lockFolder } from ${JSON.stringify(import.meta.resolve('./lock.ts'))};
  const folder = process.argv[1];
  for (let turns = 0; readdirSync(folder).filter((name) => name.startsWith('done')).length < 2; ) {
    let unlock;
    try {
      unlock = lockFolder(folder);
    } catch (error) {
      if (/following this already/.test(error.message)) continue;
      throw error;
    }
    mkdirSync(folder + '/held');
    rmdirSync(folder + '/held');
    unlock();
    if (++turns === 300) mkdirSync(folder + '/done' + process.pid);
  }`;

test('two processes never hold the lock at once', async ({ signal }) => {
  const folder = file('contended');
  mkdirSync(folder);
  const failed = new AbortController();
  const contend = () =>
    promisify(execFile)(process.execPath, ['--input-type=module', '-e', CONTENDER, folder], {
      signal: AbortSignal.any([signal, failed.signal]),
    });
  await Promise.all([contend(), contend()]).finally(() => failed.abort());
  expect(readdirSync(folder).filter((name) => !name.startsWith('done'))).toEqual([]);
});

test('a lock holds while its process lives, but not across a reboot', () => {
  const folder = file('rebooted');
  const other = join(folder, `lock.${process.ppid}`);
  mkdirSync(folder);
  writeFileSync(other, '');
  expect(() => lockFolder(folder)).toThrow(`Process ${process.ppid}`);
  utimesSync(other, 1, 1);
  lockFolder(folder)();
  expect(readdirSync(folder)).toEqual([]);
});
