import { expect, it } from 'vitest';
import { REST_NOT_ANALYSED } from './coverage.ts';
import { headlineOf } from './headline.ts';

const host = (id, more = {}) => ({ id, kind: 'device', label: id, names: [], members: null, ...more });
const hosts = [
  host('10.0.0.2', { names: [{ name: 'Nobody', source: 'DHCP' }] }),
  host('10.0.0.3', { names: [{ name: 'Door camera', source: 'settings' }] }),
  host('crowd', { kind: 'crowd', members: { forged: true, sender: '10.0.0.2' } }),
];
const flood = { kind: 'syn-flood', severity: 'high', sources: ['crowd', '10.0.0.2'], targets: ['10.0.0.3'] };
const analysis = (findings, unanalysable = null, { unsupported = 0, limits = [] } = {}) => ({
  hosts,
  findings,
  capture: { packets: 100 },
  health: { unanalysable, limits, frames: { damaged: 0, truncated: 0, unsupported } },
});

it("names the real sender by address, and trusts only the analyst's own names", () => {
  expect(headlineOf(analysis([flood, flood, { ...flood, severity: 'low' }]))).toMatchObject({
    tone: 'attack',
    sentence: '10.0.0.2 flooded Door camera with SYN packets from forged addresses, the worst of 2 alerts.',
    detail: 'Also 1 minor finding.',
  });
});

it('does not count a range of addresses as one host', () => {
  const all = [...hosts, host('a'), host('b'), host('range', { kind: 'range', members: { count: 120 } })];
  const swept = (targets) =>
    headlineOf({ ...analysis([{ ...flood, kind: 'ping-sweep', sources: ['10.0.0.2'], targets }]), hosts: all })
      .sentence;
  expect(swept(['a', 'b', '10.0.0.3'])).toBe('10.0.0.2 swept 3 hosts with pings.');
  expect(swept(['a', 'b', 'range'])).toBe('10.0.0.2 swept many hosts with pings.');
});

it('raises no alarm for minor findings', () => {
  expect(headlineOf(analysis([{ ...flood, severity: 'low' }]))).toMatchObject({ tone: 'clear', finding: null });
});

it('never calls traffic clean that was not understood', () => {
  expect(headlineOf(analysis([], 'It is encrypted.'))).toMatchObject({
    tone: 'unknown',
    sentence: 'This capture cannot be judged.',
    detail: 'It is encrypted.',
  });
});

it.each([
  [{ unsupported: 5 }, 'this capture'],
  [{ unsupported: 6 }, 'the part of this capture that could be read'],
  [{ limits: [`a.pcap breaks off. ${REST_NOT_ANALYSED}`] }, 'the part of this capture that could be read'],
])('speaks only for what was read: %j', (health, scope) => {
  expect(headlineOf(analysis([], null, health)).sentence).toBe(`No attack was found in ${scope}.`);
});

it('does not say that nothing was found when alerts were set aside', () => {
  const { sentence, detail } = headlineOf(analysis([]), 2);
  expect(sentence).toBe('No open alerts remain.');
  expect(detail).toContain('2 alerts set aside');
});
