import { expect, test } from 'vitest';
import { adviceFor } from './advice.ts';
import { FINDING_KINDS } from './attack-types.ts';
import { hostsById } from './parties.ts';

const host = (id, kind, more = {}) => ({ id, kind, label: id, macs: [], roles: [], members: null, ...more });
const hosts = hostsById([
  host('10.0.0.5', 'device', { macs: ['02:00:00:00:00:05'] }),
  host('10.0.0.9', 'device'),
  host('10.0.0.1', 'device', { roles: [{ role: 'gateway' }] }),
  host('10.0.0.7', 'device', { roles: [{ role: 'SCADA master' }] }),
  host('203.0.113.4', 'remote'),
  host('forged', 'crowd', { members: { forged: true, prefix: '111.0.0.0/8', sender: '10.0.0.5' } }),
  host('many', 'crowd', { members: { forged: false, prefix: null, sender: null } }),
]);

function advise(kind, sources) {
  const finding = { kind, type: FINDING_KINDS[kind], sources, targets: ['10.0.0.9'], service: null, domain: null };
  const { doNow, doNot } = adviceFor(finding, hosts);
  return { doNow: doNow.join('\n'), doNot: doNot.join('\n') };
}

test.each(Object.keys(FINDING_KINDS))('%s gets advice that names a party', (kind) => {
  const { doNow, doNot } = advise(kind, ['10.0.0.5']);
  expect(doNow).toMatch(/10\.0\.0\.[59]/);
  expect(doNow + doNot).not.toMatch(/undefined|null/);
});

test('a forged flood isolates the card that sent it and spares the forged addresses', () => {
  const { doNow, doNot } = advise('syn-flood', ['forged']);
  expect(doNow).toMatch(/^Isolate 02:00:00:00:00:05/);
  expect(doNow).not.toContain('111.');
  expect(doNot).toMatch(/111\.0\.0\.0\/8.*forged/);
});

test.each([
  ['reflection', '203.0.113.4', /upstream provider/, /answering servers/],
  ['udp-flood', 'many', /upstream provider/, /one by one/],
  ['udp-flood', '203.0.113.4', /perimeter while the flood lasts/, /any address/],
  ['arp-flood', '10.0.0.1', /leave it connected/, /^$/],
  ['rogue-command', '10.0.0.7', /^Tell the control room/, /Do not disconnect/],
])('%s from %s blocks or isolates nobody', (kind, source, action, warning) => {
  const { doNow, doNot } = advise(kind, [source]);
  expect(doNow).toMatch(action);
  expect(doNow).not.toMatch(/Isolate|Block/);
  expect(doNot).toMatch(warning);
});
