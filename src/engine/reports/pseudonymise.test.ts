import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { rangeHolds } from '../../shared/identifiers.ts';
import { makeAnalysis } from '../store/testing/results.ts';
import { addressMask } from './address-mask.ts';
import { nameMask } from './name-mask.ts';
import { findingsOf } from './schema.ts';
import {
  analysed,
  analysisOf,
  changed,
  confirmed,
  findingOf,
  inCase,
  isInstalled,
  NOW,
  pdfText,
  reportOn,
  TEXT_FORMATS,
  written,
} from './testing/subjects.ts';

const pseudonymKey = new Uint8Array(32).fill(7);
const mask = addressMask([], pseudonymKey);

let subject, report, secrets;
beforeAll(async () => {
  const plain = await analysed(SAMPLE, 'head-office.pcap');
  const devices = analysisOf(plain).hosts.filter(({ kind }) => kind === 'device');
  const text =
    'LOBBY-CAMERA is 10.20.0[.]15 (15.0.20.10.in-addr.arpa), or lobby-camera.local; see /home/night-shift/x.txt and wiki.acme.internal';
  subject = inCase(plain, {
    verdicts: confirmed(plain),
    notes: [{ subject: { kind: 'case', id: '' }, text, author: 'night-shift', time: NOW }],
  });
  subject.record.case.title = 'head-office';
  report = reportOn(subject, { pseudonymKey });
  secrets = [
    ...devices.flatMap(({ addresses, macs, names }) => [...addresses, ...macs, ...names.map(({ name }) => name)]),
    ...findingsOf(reportOn(subject)).flatMap(({ communityId, id }) => [communityId ?? id, id]),
    ...['10.20.0', '0.20.10', 'head-office', 'scratch', 'night-shift', 'acme'],
  ].map((secret) => secret.toLowerCase());
  // A name that is only the device's role stays.
  secrets = secrets.filter((secret) => !['printer', 'gateway', 'router'].includes(secret));
});

const leaksIn = (text) => secrets.filter((secret) => text.toLowerCase().includes(secret));

test.each(TEXT_FORMATS)('%s gives away no internal address, name, path or Community ID', async (format) => {
  expect(leaksIn(await written(reportOn(subject), format))).not.toEqual([]);
  expect(leaksIn(await written(report, format))).toEqual([]);
});

test.skipIf(!isInstalled('pdftotext'))('nor does the PDF', async () => {
  const text = await pdfText(report);
  expect(text).toContain('pseudonyms');
  expect(leaksIn(text)).toEqual([]);
});

test('a host has one pseudonym in sentences, filters, notes and later reports, and outside names stay', () => {
  const camera = mask('10.20.0.15');
  const tunnel = findingsOf(report).find(({ kind }) => kind === 'dns-tunnel');
  for (const text of [tunnel.title, tunnel.filter, report.notes[0].text]) expect(text).toContain(camera);
  expect(tunnel.domain).toBe(findingOf(subject, 'dns-tunnel').domain);
  expect(report.analyses[0].hosts.find(({ id }) => id === tunnel.sources[0]).addresses).toContain(camera);
  expect(addressMask([], new Uint8Array(32))('10.20.0.15')).not.toBe(camera);
});

test('a host named like one of our own words breaks nothing', async () => {
  const hosts = analysisOf(subject).hosts.map((host, at) => ({
    ...host,
    names: [{ name: ['high', 'device', 'dos', 'sender', 'write'][at % 5], source: 'DHCP', frame: 1 }],
  }));
  const html = await written(reportOn(changed(subject, { hosts }), { pseudonymKey }), 'html');
  expect(html).not.toContain('undefined');
  expect(html).toMatch(/ [1-9]\d* writes?/);
});

test('what a device says of itself is hidden too', async () => {
  const hosts = analysisOf(subject).hosts.map((host) => ({
    ...host,
    identity: ['Over SSDP it says "Ward 7 monitor" in frame 3.'],
  }));
  expect(await written(reportOn(changed(subject, { hosts }), { pseudonymKey }), 'json')).not.toContain('Ward');
});

test("what only the settings or the case's other captures know is hidden too, as is a site's own model", async () => {
  const other = makeAnalysis();
  const text = 'As lobby-caméra in lobby.pcap. Ask Jo Park about the Ward 7 pump at 198.51.200.9.';
  const own = inCase(changed(subject, { model: { ...analysisOf(subject).model, name: 'Acme plant' } }), {
    notes: [{ subject: { kind: 'case', id: '' }, text, author: '', time: NOW }],
  });
  const settings = {
    ...own.preferences.settings,
    analyst: 'Jo Park',
    timeZone: 'Asia/Tokyo',
    localNetworks: ['198.51.200.0/24'],
    devices: [{ address: '10.9.9.9', name: 'Ward 7 pump', criticality: 'high' }],
  };
  const shared = reportOn({ ...own, others: [other], preferences: { settings, safelist: [] } }, { pseudonymKey });
  expect(await written(shared, 'json')).not.toMatch(/caméra|lobby\.pcap|Park|Ward|198\.51\.200|Acme|Tokyo/);
});

test('pseudonyms keep subnets, and keep different addresses apart', async () => {
  const byte = fc.nat(255);
  await fc.assert(
    fc.property(byte, byte, byte, (third, first, second) => {
      const [one, other] = [first, second].map((last) => mask(`192.168.${third}.${last}`));
      expect(one === other).toBe(first === second);
      expect(rangeHolds(mask(`192.168.${third & 240}.0/20`), one)).toBe(true);
    }),
    { seed: 1 },
  );
});

test.each([
  ['at 10.1.2.3:554.', `at ${mask('10.1.2.3')}:554.`],
  ['[fe80::1]:22, fe80::1: down, FE80:0::1.', `[X]:22, X: down, X.`.replaceAll('X', mask('fe80::1'))],
  ['::ffff:10.1.2.3', `::ffff:${mask('10.1.2.3')}`],
  ['mac:AA-BB-CC-00-11-22 aabb.cc00.1122', `mac:X X`.replaceAll('X', mask('aa:bb:cc:00:11:22'))],
  ['02:20:30.451 T1499.001 8.8.8.8 2606:4700::1', '02:20:30.451 T1499.001 8.8.8.8 2606:4700::1'],
])('addresses are found however they are written: %s', (text, masked) => {
  expect(mask(text)).toBe(masked);
});

test('names are replaced whole, the longest first', () => {
  const replace = nameMask(
    new Map([
      ['cam', 'A'],
      ['cam-2', 'B'],
      ['<b>x', 'C'],
    ]),
  );
  expect(replace('CAM, cam-2, cam-22, camera, scam, (<b>x)')).toBe('A, B, A-22, camera, scam, (C)');
});
