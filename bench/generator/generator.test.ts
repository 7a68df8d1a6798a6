import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readPackets } from '../../src/engine/decode/read-packets.ts';
import { resourcePath } from '../../src/engine/paths.ts';
import { FINDING_KINDS } from '../../src/shared/attack-types.ts';
import { ATTACK_NAMES, ATTACKS } from './attacks/index.ts';
import { LARGE_MODES, writeLargeCapture } from './large.ts';
import { writeScenario } from './scenario.ts';
import { SAMPLE } from './stories.ts';
import { countFrames, hasTshark, scratchFiles, tshark } from './testing.ts';

const file = scratchFiles();

function bytesOf(scenario) {
  writeScenario(file('bytes.pcap'), scenario);
  return readFileSync(file('bytes.pcap'));
}

test('every kind of finding has an attack', () => {
  expect(new Set(Object.values(ATTACKS).map(({ kind }) => kind))).toEqual(new Set(Object.keys(FINDING_KINDS)));
});

test('the seed decides the bytes', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => bytesOf({ seed, seconds: 30 }));
  expect([first.equals(again), first.equals(other)]).toEqual([true, false]);
});

test('the shipped sample is what "npm run generate -- sample" writes', () => {
  const shipped = readFileSync(resourcePath('sample', 'smart-building.pcap.gz'));
  expect(shipped.length).toBeLessThan(1.5e6);
  expect(gunzipSync(shipped).equals(bytesOf(SAMPLE))).toBe(true);
});

test('an attack on a device that the site lacks is refused', () => {
  expect(() => bytesOf({ site: 'home', attacks: ['s7-stop'] })).toThrow('no device in the role "s7"');
});

test.each(Object.keys(LARGE_MODES))('a large %s capture has its size, and whole frames in order', async (mode) => {
  const path = file('large.pcap');
  const packets = writeLargeCapture(path, mode, 1e6);
  let [latest, sound] = [0, 0];
  await readPackets([path], ({ time, outcome, badChecksum }) => {
    if (time >= latest && outcome === 0 && !badChecksum) sound++;
    latest = time;
  });
  expect(sound).toBe(packets);
  expect(statSync(path).size).toBeGreaterThanOrEqual(1e6);
});

describe.skipIf(!hasTshark)('in Wireshark', () => {
  test.each(['office', 'plant'])('the %s and its attacks are well formed, and match their labels', (site) => {
    const names = ATTACK_NAMES.filter((name) => (ATTACKS[name].site === 'plant') === (site === 'plant'));
    const attacks = names.map((name, index) => ({ name, start: 10 + index / 2, seconds: 0.5 }));
    const path = file(`${site}.pcap`);
    const label = writeScenario(path, { site, seconds: 50, attacks, hostileNames: true });

    const checksums = ['ip', 'tcp', 'udp'].flatMap((layer) => ['-o', `${layer}.check_checksum:TRUE`]);
    expect(
      tshark(path, ...checksums, '-Y', '_ws.malformed or _ws.expert.severity == error or _ws.expert.group == checksum'),
    ).toBe('');
    const counts = label.attacks.map(({ matchedPackets }) => matchedPackets);
    expect(
      countFrames(
        path,
        label.attacks.map(({ filter }) => filter),
      ),
    ).toEqual(counts);
    expect(counts).not.toContain(0);
  });
});
