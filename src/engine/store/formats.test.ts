// What a release stored must open in every later one. If this fails, add a migration: never change the fixture.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { dataPath } from '../paths.ts';
import { importCase } from './archive.ts';
import { findCase, listCases, loadResult, readCase, withStore } from './index.ts';
import { MIGRATIONS } from './migrations.ts';
import { readPreferences } from './preferences.ts';
import { restoreBackup } from './restore.ts';
import { isSoundResult } from './result-check.ts';
import { searchCases } from './search.ts';
import { useNewDataFolder } from './testing/folders.ts';
import { verifyCase } from './verify.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');

beforeEach(useNewDataFolder);

const expectTheCase = () =>
  withStore(async (store) => {
    const { id } = findCase(store, 'Home');
    const result = loadResult(store, id);
    const [finding] = result.analysis.findings;
    expect(isSoundResult(result)).toBe(true);
    expect(finding.kind).toBe('ping-sweep');
    expect(readCase(store, id)).toMatchObject({
      case: { status: 'contained', severity: 'high', tags: ['iot'], ticket: 'SEC-1', tlp: 'red' },
      analyses: [{ captures: [{ path: '/captures/moved/home.pcap' }] }],
      verdicts: [{ findingId: finding.id, verdict: 'confirmed', author: 'Analyst' }],
      notes: [{ text: 'The camera was **unplugged**.' }, { text: 'Seen before.' }, { text: 'Owner unknown.' }],
      pins: [{ title: 'The sweep' }],
    });
    expect(searchCases(store, 'unplugged sweep')).toHaveLength(1);
    expect((await verifyCase(store, id)).problems).toEqual([]);
  });

async function expectEverything() {
  await expectTheCase();
  expect(await withStore((store) => listCases(store, { trashed: true }))).toMatchObject([{ title: 'Old' }]);
  expect(await readPreferences()).toMatchObject({
    settings: { timeZone: 'Asia/Tokyo', devices: [{ name: 'Camera' }] },
    safelist: [{ domain: 'example.com' }],
  });
}

test('the present format has a fixture', () => {
  expect(readdirSync(FIXTURES)).toContain(`format-${MIGRATIONS.length}`);
});

describe.each(readdirSync(FIXTURES))('%s', (format) => {
  test('its data folder opens', async () => {
    cpSync(join(FIXTURES, format, 'data'), dataPath(), { recursive: true });
    await expectEverything();
  });

  test('its backup is restored', async () => {
    await withStore((store) => restoreBackup(store, join(FIXTURES, format, 'all.gctbackup')));
    await expectEverything();
  });

  test('its exported case is imported', async () => {
    await withStore((store) => importCase(store, join(FIXTURES, format, 'home.gctcase')));
    await expectTheCase();
  });
});
