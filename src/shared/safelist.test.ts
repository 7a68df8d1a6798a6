import { expect, test } from 'vitest';
import { makeAnalysis, makeFinding, makeHost } from '../engine/store/testing/results.ts';
import { applyPreferences } from './safelist.ts';
import { DEFAULT_SETTINGS } from './settings.ts';

const crowd = (id, members) =>
  makeHost('10.0.0.77', {
    id,
    kind: 'crowd',
    members: { count: 900, prefix: '10.0.0.0/16', forged: false, sender: null, ...members },
  });

const analysis = makeAnalysis({
  hosts: [
    makeHost('10.0.0.5', { macs: ['02:00:00:00:00:05'], score: 3, flagged: true }),
    makeHost('10.0.0.13', { score: 1.5 }),
    makeHost('203.0.113.7', { kind: 'remote', score: 9, judged: false }),
    crowd('forged', { forged: true, sender: '203.0.113.7' }),
    crowd('many', {}),
  ],
  findings: [
    makeFinding('scan', { service: { protocol: 'tcp', port: 22, name: 'SSH' } }),
    makeFinding('joint', { type: 'dos', sources: ['10.0.0.5', '203.0.113.7'] }),
    makeFinding('forged', { type: 'dos', sources: ['forged', '203.0.113.7'] }),
    makeFinding('crowd', { type: 'dos', sources: ['many'] }),
    makeFinding('tunnel', { type: 'exfiltration', sources: ['10.0.0.13'], targets: [], domain: 't.Example.com' }),
    makeFinding('odd', { type: 'unusual-flow', kind: 'unusual-host', targets: [], score: 3 }),
  ],
  killChains: [
    {
      host: '10.0.0.5',
      steps: [
        { stage: 'reconnaissance', finding: 'scan' },
        { stage: 'impact', finding: 'joint' },
      ],
    },
  ],
});

const view = (safelist, settings = {}) =>
  applyPreferences(analysis, { safelist, settings: { ...DEFAULT_SETTINGS, ...settings } });
const idsOf = (hidden) => hidden.map(({ finding }) => finding.id);
const flagged = (sensitivity) =>
  view([], { sensitivity })
    .analysis.hosts.filter((host) => host.flagged)
    .map(({ id }) => id);

test('the defaults change nothing', () => {
  expect(view([])).toEqual({ analysis, hidden: [], criticality: new Map() });
});

test.each([
  ['a device, but not its accomplices', { device: '10.0.0.5' }, ['scan', 'odd']],
  ['a device by MAC and type', { device: '02:00:00:00:00:05', type: 'scan' }, ['scan']],
  ['a victim, but not the attacks on it', { device: '10.0.0.13' }, ['tunnel']],
  [
    'the attacks on a victim when it says so',
    { device: '10.0.0.13', side: 'target' },
    ['scan', 'joint', 'forged', 'crowd'],
  ],
  ['a range, but not addresses forged from it', { range: '10.0.0.0/8', type: 'dos' }, ['crowd']],
  ['the sender of forged packets', { device: '203.0.113.7' }, ['forged']],
  ['no crowd for one of its members', { device: '10.0.0.77' }, []],
  ['no crowd wider than the range', { range: '10.0.0.0/24', type: 'dos' }, []],
  ['nothing of another IP version', { range: '::/0' }, []],
  ['the names under a domain', { domain: 'example.com' }, ['tunnel']],
  ['no look-alike domain', { domain: 'ample.com' }, []],
  ['a service by name', { service: 'ssh' }, ['scan']],
  ['no port of another protocol', { service: 'udp/22' }, []],
])('a rule hides %s', (_, rule, ids) => {
  const { analysis: shown, hidden } = view([rule]);
  expect(idsOf(hidden)).toEqual(ids);
  expect(hidden.every((each) => each.rule === rule)).toBe(true);
  expect(shown.findings).toHaveLength(analysis.findings.length - ids.length);
});

test('a kill chain does not outlast its steps', () => {
  expect(view([{ type: 'scan' }]).analysis.killChains).toEqual([]);
});

test('sensitivity moves the threshold and the flags, and hides only what the model alone found', () => {
  expect([flagged(0.5), flagged(1), flagged(1.5)]).toEqual([[], ['10.0.0.5'], ['10.0.0.5', '10.0.0.13']]);
  expect(view([], { sensitivity: 0.5 })).toMatchObject({
    analysis: { model: { threshold: 4 } },
    hidden: [{ finding: { id: 'odd' }, rule: null }],
  });
  expect(view([], { sensitivity: 0.8 }).hidden).toEqual([]);
});

test('a device takes its name and criticality from the settings, and the stored analysis stays', () => {
  const shown = view([], { devices: [{ address: '02:00:00:00:00:05', name: 'Scanner', criticality: 'high' }] });
  expect(shown.analysis.hosts[0].names[0].name).toBe('Scanner');
  expect([...shown.criticality]).toEqual([['10.0.0.5', 'high']]);
  expect(analysis.hosts[0].names).toEqual([]);
});
