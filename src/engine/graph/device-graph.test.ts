import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { createScratch, pcap } from '../capture/testing/containers.ts';
import { ethernet, ipv4, tcp } from '../decode/testing/frames.ts';
import { recordsOf } from '../decode/testing/read-all.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { hostAt } from '../results/host-at.ts';

const scratch = createScratch();
afterAll(scratch.remove);

async function analyze(path, settings = {}) {
  const result = await analyzeCapture([path], { settings: { ...DEFAULT_SETTINGS, ...settings } });
  const everyHost = Array.from(result.tables.hosts.kind, (_, row) => hostAt(result, row));
  const named = (name) => everyHost.find(({ names }) => names[0]?.name === name);
  return { ...result.analysis, everyHost, named };
}

function generate(scenario) {
  const path = scratch.save(`${JSON.stringify(scenario).replace(/\W/g, '')}.pcap`, '');
  return { path, label: writeScenario(path, scenario) };
}

const save = (frames, options?) =>
  scratch.save(
    'frames.pcap',
    pcap(
      frames.map((data, index) => ({ data, length: Math.max(60, data.length), seconds: 1000 + index })),
      options,
    ),
  );

describe('devices', () => {
  test('a device joins its IPv4, IPv6 and MAC, and the gateway owns nothing that it forwards', async () => {
    const { everyHost, network } = await analyze(generate({ site: 'home', seed: 2 }).path);
    const devices = everyHost.filter(({ kind }) => kind === 'device');
    expect(
      devices.filter(({ addresses }) => addresses.some((each) => each.includes(':')) && addresses[0].includes('.'))
        .length,
    ).toBeGreaterThan(1);
    for (const { addresses, macs } of devices) {
      expect(addresses.filter((address) => address.includes('.'))).toHaveLength(1);
      expect(macs).toHaveLength(1);
    }
    expect(network.gateways).toEqual([expect.stringMatching(/\.1$/)]);
    const remotes = everyHost.filter(({ kind }) => kind === 'remote');
    expect(remotes.flatMap(({ macs }) => macs)).toEqual([]);
    expect(remotes.filter(({ names }) => names[0]?.name.endsWith('.example')).length).toBeGreaterThan(
      remotes.length / 2,
    );
  });

  test('roles follow from what hosts do', async () => {
    const { hosts, controlLinks } = await analyze(generate({ site: 'plant', seed: 2, seconds: 120 }).path);
    const rolesOf = (id) => hosts.find((host) => host.id === id).roles.map(({ role }) => role);
    const modbus = controlLinks.find(({ protocol }) => protocol === 'Modbus');
    expect(rolesOf(modbus.master)).toContain('SCADA master');
    expect(rolesOf(modbus.outstation)).toContain('PLC');
  });

  test('a poisoner keeps its own address and is no gateway', async () => {
    const { path, label } = generate({ seed: 2, attacks: ['arp-poisoning'] });
    const { hosts, findings, network } = await analyze(path);
    const poisoner = hosts.find(({ id }) => id === findings[0].sources[0]);
    expect(poisoner.addresses.filter((address) => label.attacks[0].victims.includes(address))).toEqual([]);
    expect(network.gateways).toEqual([expect.stringMatching(/\.1$/)]);
  });

  test('without MACs a flood is still found, and no sender is made up', async () => {
    const records = await recordsOf(generate({ seed: 2, attacks: ['forged-syn-flood'] }).path);
    const raw = records
      .filter(({ data }) => data[12] === 8 && data[13] === 0)
      .map((each) => ({ ...each, data: each.data.subarray(14) }));
    const { findings, health } = await analyze(scratch.save('raw.pcap', pcap(raw, { linkType: 101 })));
    expect(findings[0]).toMatchObject({ kind: 'syn-flood', sources: [expect.stringMatching(/^crowd:/)] });
    expect(health.limits.join()).toContain('no MAC addresses');
  });

  test("the analyst's local networks replace the inferred ones", async () => {
    const path = save([ipv4(6, tcp(50000, 80, 2), { from: '10.0.0.1', to: '198.51.100.7' })], { linkType: 101 });
    const kinds = async (settings) =>
      Object.fromEntries((await analyze(path, settings)).everyHost.map(({ id, kind }) => [id, kind]));
    expect(await kinds({})).toEqual({ '10.0.0.1': 'device', '198.51.100.7': 'remote' });
    expect(await kinds({ localNetworks: ['198.51.100.0/24'] })).toEqual({
      '10.0.0.1': 'remote',
      '198.51.100.7': 'device',
    });
  });
});

describe('health', () => {
  const sound = (index) => ethernet('0800', ipv4(6, tcp(50000, 80, 0x10), { id: index }));
  const twenty = Array.from({ length: 20 }, (_, index) => sound(index));

  test('a damaged frame invents no host, and every frame is accounted for', async () => {
    const damaged = [26, 27, 28, 31, 32, 33].map((at) => Buffer.from(sound(at)).fill(0x63, at, at + 1));
    const { everyHost, health } = await analyze(
      save([...twenty, ...damaged, sound(0).subarray(0, 20), ethernet('1234', 'ff')]),
    );
    expect(everyHost.map(({ id }) => id).sort()).toEqual(['10.0.0.1', '10.0.0.2']);
    expect(health.frames).toEqual({ decoded: 20, damaged: 6, truncated: 1, unsupported: 1, duplicated: 0 });
  });

  test('offloaded checksums lose no host', async () => {
    const { everyHost, health } = await analyze(save(twenty.map((frame) => Buffer.from(frame).fill(0, 24, 26))));
    expect(everyHost).toHaveLength(2);
    expect(health.frames).toMatchObject({ decoded: 20, damaged: 0 });
  });

  test('traffic that was not understood gets no verdict', async () => {
    const { health } = await analyze(save(twenty.map((frame) => frame.subarray(0, 20))));
    expect(health.unanalysable).toMatch(/cannot be analysed, because .* snap length/);
  });

  test('link protocols alone get no verdict, and beside IP they do not cost one', async () => {
    const [lldp, profinet] = ['88cc', '8892'].map((type) => Array(200).fill(ethernet(type, Buffer.alloc(46))));
    expect((await analyze(save(lldp))).health.unanalysable).toMatch(/neither IP nor ARP/);
    expect((await analyze(save(profinet))).health.unanalysable).toMatch(/unsupported \(PROFINET\)/);
    const { health } = await analyze(save([...profinet, ...twenty]));
    expect(health).toMatchObject({ unanalysable: null, frames: { decoded: 20, unsupported: 200 } });
  });

  test('stations that a bus polls in vain are one range, and no devices', async () => {
    const polls = Array.from({ length: 100 }, (_, station) =>
      Buffer.concat([Buffer.of(0, 0, 0, 0, 0, station + 1), ethernet('88cc', Buffer.alloc(46)).subarray(6)]),
    );
    const [polled, plain] = [await analyze(save([...polls, ...twenty])), await analyze(save(twenty))];
    expect(polled.totals.devices).toBe(plain.totals.devices);
    expect(polled.everyHost.filter(({ kind }) => kind === 'range').map(({ label }) => label)).toEqual([
      '100 silent addresses',
    ]);
  });

  test('without MAC addresses, a silent address that ends in 255 is no device', async () => {
    const { everyHost } = await analyze(save([ipv4(6, tcp(1, 2, 2), { to: '10.0.0.255' })], { linkType: 101 }));
    expect(everyHost.filter(({ kind }) => kind === 'device').map(({ id }) => id)).toEqual(['10.0.0.1']);
  });

  test('a clock that jumps from 1970 does not stretch the timeline', async () => {
    const records = twenty.map((data, index) => ({ data, seconds: index < 3 ? index : 1_700_000_000 + index }));
    const { timeline, health } = await analyze(scratch.save('jump.pcap', pcap(records)));
    expect([timeline.step, timeline.packets.reduce((sum, packets) => sum + packets)]).toEqual([1, 20]);
    expect(health.clockJumps).toHaveLength(1);
  });
});

test('thresholds are overridden by name, and a wrong name is refused', async () => {
  const { path } = generate({ seed: 2, attacks: ['slow-scan'] });
  const scans = async (thresholds) =>
    (await analyze(path, { thresholds })).findings.filter(({ type }) => type === 'scan');
  expect(await scans({})).toHaveLength(1);
  expect(await scans({ scan: { tcpPorts: 5000 } })).toEqual([]);
  await expect(scans({ scan: { ports: 1 } })).rejects.toThrow(/thresholds.scan.ports is unknown.*tcpPorts/);
});

const papersCapture = join(
  process.env.GCT_SHARED_DIR ?? '../shared',
  'data/traffic/attacks/kang-dos-synflooding-3-dec.pcap',
);

test.skipIf(!existsSync(papersCapture))("the paper's flood is traced to the device that forged it", async () => {
  const { findings, everyHost, named, network } = await analyze(papersCapture);
  expect(findings.filter(({ severity }) => severity !== 'low')).toMatchObject([
    {
      kind: 'syn-flood',
      sources: ['192.168.0.12', 'crowd:192.168.0.13'],
      targets: ['192.168.0.13'],
      service: { port: 554 },
    },
  ]);
  expect(named('DESKTOP-GT7HLIO')).toMatchObject({ id: '192.168.0.12', macs: ['88:36:6c:f2:ce:a7'] });
  expect(everyHost.find(({ kind }) => kind === 'crowd').members).toMatchObject({ prefix: '111.0.0.0/8', forged: true });
  expect(network.gateways).toEqual(['192.168.0.1']);
  expect(everyHost.length).toBeLessThan(40);
});
