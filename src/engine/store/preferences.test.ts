import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { dataFolder, dataPath } from '../paths.ts';
import { createCase } from './cases.ts';
import { withStore } from './database.ts';
import { readLog, WORKSPACE } from './log.ts';
import { readPreferences, settingsPath } from './preferences.ts';
import { addRule, removeRule, restoreRules } from './safelist-edits.ts';
import { readSafelist } from './safelist-file.ts';
import { readSettings, updateSettings } from './settings-file.ts';
import { useNewDataFolder } from './testing/folders.ts';

beforeEach(useNewDataFolder);

function writeSettings(content) {
  dataFolder();
  writeFileSync(settingsPath(), content);
}

test('without files the defaults hold, and nothing is created', async () => {
  expect(await readPreferences()).toEqual({ settings: DEFAULT_SETTINGS, safelist: [] });
  expect(existsSync(dataPath())).toBe(false);
});

test('values are stored as analyses spell them', () => {
  const typed = {
    localNetworks: ['10.1.2.3/8', '2001:DB8:0::1/32', '192.0.2.1'],
    gateways: ['02-00-00-AA-BB-01'],
    timeZone: 'europe/paris',
  };
  expect(updateSettings(typed)).toMatchObject({
    localNetworks: ['10.0.0.0/8', '2001:db8::/32', '192.0.2.1/32'],
    gateways: ['02:00:00:aa:bb:01'],
    timeZone: 'Europe/Paris',
  });
});

test('a file edited by hand is read, and keeps its comments', () => {
  writeSettings('\ufeff{\r\n  // Agreed with the night shift\r\n  "sensitivity": 2,\r\n}\r\n');
  expect(updateSettings({ theme: 'dark' })).toMatchObject({ sensitivity: 2, theme: 'dark' });
  expect(readFileSync(settingsPath(), 'utf8')).toContain('// Agreed with the night shift');
});

test.each([
  ['{\n"theme": "dark"\n"analyst": "A"}', /line 3: not valid JSON \(comma expected\)/],
  ['{\n"timezone": "UTC"}', /line 2: .*"timezone"/],
  ['{\n\n"localNetworks": ["10.0.0.0/33"]}', /line 3: localNetworks\[0\]: "10.0.0.0\/33" is not a range/],
  ['{"gateways": ["010.0.0.1"]}', /"010.0.0.1" is not an IP or MAC address/],
  ['{"sensitivity": 0}', /line 1: sensitivity/],
  ['{"theme": "dark",\n"theme": "light"}', /line 2: "theme" is given twice/],
  ['{"theme": "sepia", "format": 2}', /newer release/],
  [Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
])('the broken file %j is explained, and not written over', (content, message) => {
  writeSettings(content);
  expect(readSettings).toThrow(message);
  expect(() => updateSettings({ theme: 'dark' })).toThrow(message);
  expect(readFileSync(settingsPath()).equals(Buffer.from(content))).toBe(true);
});

test('the log names the analyst, and broken settings do not stop a write', async () => {
  updateSettings({ analyst: 'Night shift' });
  expect(await withStore((store) => readLog(store, createCase(store, 'A').id)[0].author)).toBe('Night shift');
  writeSettings('{');
  expect((await withStore((store) => createCase(store, 'B'))).title).toBe('B');
});

test('safelist changes are checked, logged and can be undone', () =>
  withStore((store) => {
    const { id } = createCase(store, 'Lobby');
    expect(() => addRule(store, { reason: 'Everything' })).toThrow(/needs a device, range/);
    expect(() => addRule(store, { type: 'scan', reason: ' ' })).toThrow(/needs a reason/);
    const rule = addRule(store, { domain: '*.Example.COM.', service: '53/UDP', reason: 'Ours' }, id);
    expect(rule).toMatchObject({ domain: 'example.com', service: 'udp/53' });
    expect(() => addRule(store, { domain: 'example.com', service: 'udp/53', reason: 'Again' })).toThrow(/already/);

    removeRule(store, rule.id);
    expect(readSafelist()).toEqual([]);
    restoreRules(store, [rule]);
    expect(readSafelist()).toEqual([rule]);
    expect(readLog(store, WORKSPACE)).toHaveLength(3);
    expect(readLog(store, id).at(-1).text).toBe('Safelisted: Anything on udp/53 about example.com. Reason: Ours');
  }));
