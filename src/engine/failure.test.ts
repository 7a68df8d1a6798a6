import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { explainFailure } from './failure.ts';
import { dataPath } from './paths.ts';

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return explainFailure(error);
  }
}

test('a missing file is named', () => {
  expect(failureOf(() => readFileSync(dataPath('gone.pcap')))).toEqual({
    kind: 'input',
    message: `Cannot use ${dataPath('gone.pcap')}: no such file or folder.`,
  });
});

test.skipIf(!existsSync('/dev/full'))('a full disk is no fault of the product', () => {
  expect(failureOf(() => writeFileSync('/dev/full', 'note'))).toMatchObject({
    kind: 'input',
    message: expect.stringContaining('disk is full'),
  });
});

test('a full or read-only database is explained', () => {
  const database = new Database(':memory:').exec('CREATE TABLE notes (text); PRAGMA max_page_count = 2');
  const write = () => database.exec('INSERT INTO notes VALUES (zeroblob(100000))');
  expect(failureOf(write).message).toContain('the disk is full');
  database.pragma('query_only = ON');
  expect(failureOf(write).message).toContain('read-only');
});

test('cancelling and defects are told apart', () => {
  expect(failureOf(() => AbortSignal.abort().throwIfAborted()).kind).toBe('cancelled');
  expect(failureOf(() => null.field).kind).toBe('fault');
});
