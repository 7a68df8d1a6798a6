import { beforeAll, describe, expect, test } from 'vitest';
import { countFrames, hasTshark } from '../../../bench/generator/testing.ts';
import { FLOW_SORTS } from '../../shared/queries.ts';
import { readPackets } from '../decode/read-packets.ts';
import { flowPage } from './flow-table.ts';
import { hostProfile } from './host-profile.ts';
import { hostPage } from './host-table.ts';
import { packetTest } from './match-packets.ts';
import { analyzeSample, criteriaOf } from './testing.ts';

let result, allFlows;
const page = { descending: false, offset: 0, limit: 100_000 };
const flows = (filter, rest, sort = 'start') =>
  flowPage(result, { ...page, sort, criteria: criteriaOf(result, filter, rest) }).rows;
const names = (filter, rest) =>
  hostPage(result, { ...page, sort: 'name', criteria: criteriaOf(result, filter, rest) }).rows.map(
    (host) => host.name ?? host.kind,
  );
const finding = (kind) => result.analysis.findings.find((candidate) => candidate.kind === kind);
const numbers = (rows) => rows.map(({ number }) => number);
const packetsIn = (rows) => rows.reduce((sum, { packets }) => sum + packets, 0);

async function countPackets(...selections) {
  const tests = selections.map(([filter, subject = 'packets', rest]) =>
    packetTest(result, criteriaOf(result, filter, rest), subject),
  );
  const counts = tests.map(() => 0);
  await readPackets(
    [result.analysis.capture.files[0].path],
    (packet) => tests.forEach((matches, at) => (counts[at] += matches(packet))),
    {},
  );
  return counts;
}

beforeAll(async () => {
  result = await analyzeSample();
  allFlows = flows('');
}, 60_000);

describe('flows', () => {
  test.each([
    [
      'src 10.20.0.15 and dst port 22,23',
      ({ client, server }) => client.address === '10.20.0.15' && [22, 23].includes(server.port),
    ],
    ['not (tcp or arp)', ({ transport }) => transport !== 'tcp' && transport !== 'arp'],
    ['modbus or dns', ({ protocol }) => protocol === 'Modbus' || protocol === 'DNS'],
    ['198.19', ({ client, server }) => [client, server].some(({ address }) => address.startsWith('198.19.'))],
    ['dst name boiler', ({ server }) => server.host.name === 'boiler-plc'],
    [
      'bytes > 10k and state established',
      (flow) => flow.bytesIn + flow.bytesOut > 10_000 && flow.state === 'established',
    ],
    ['flow 7', ({ number }) => number === 7],
  ])('%s', (filter, matches) => {
    const expected = allFlows.filter(matches);
    expect(expected.length).toBeGreaterThan(0);
    expect(numbers(flows(filter))).toEqual(numbers(expected));
  });

  test('that expect no answer have no state', () => {
    const [arp, toGroups] = [
      flows('arp'),
      allFlows.filter(({ server, protocol }) => server.host.kind === 'group' && protocol !== 'ARP'),
    ];
    const unanswered = new Set(numbers(flows('state unanswered')));
    expect(Math.min(arp.length, toGroups.length, unanswered.size)).toBeGreaterThan(0);
    expect([...arp, ...toGroups].filter(({ number, state }) => state || unanswered.has(number))).toEqual([]);
  });

  test('a window keeps the flows that overlap it', () => {
    const window = { start: allFlows[0].start + 100, end: allFlows[0].start + 101 };
    expect(numbers(flows('', { window }))).toEqual(
      numbers(allFlows.filter(({ start, end }) => start <= window.end && end >= window.start)),
    );
  });

  test('every sort keeps every row, and pages follow one another in both directions', () => {
    for (const sort of FLOW_SORTS) expect(new Set(numbers(flows('udp', {}, sort))).size).toBe(flows('udp').length);
    const bytes = flows('', {}, 'bytes').map((flow) => flow.bytesIn + flow.bytesOut);
    expect(bytes).toEqual(bytes.toSorted((first, second) => first - second));
    const request = { criteria: criteriaOf(result), sort: 'start', descending: true, limit: 10 };
    expect(flowPage(result, { ...request, offset: 10 }).rows).toEqual(allFlows.slice(-20, -10).reverse());
    expect(flowPage(result, { ...request, offset: allFlows.length + 5 })).toEqual({ rows: [], total: allFlows.length });
  });

  test("a finding's flows hold its packets", () => {
    const guessing = finding('password-guessing');
    expect(packetsIn(flows('', { findings: [guessing.id] }))).toBe(guessing.packets);
    const flood = flows('', { findings: [finding('syn-flood').id] });
    expect(flood.length).toBeGreaterThan(8000);
    expect(flood.every(({ client, attack }) => client.host.kind === 'crowd' && attack === 'dos')).toBe(true);
    expect(new Set(flows('type mitm').map(({ transport }) => transport))).toEqual(new Set(['arp']));
  });
});

describe('hosts', () => {
  test('are found by name, role, MAC, port and standing', () => {
    expect(names('10.20.0.15')).toEqual(['lobby-camera']);
    expect(names('44-19-B6-6C-96-6F')).toEqual(['lobby-camera']);
    expect(names('is attacker and is device and not type unusual-flow')).toEqual(['lobby-camera', 'visitor-laptop']);
    expect(names('dst port 502')).toContain('boiler-plc');
    expect(names('dst port 502')).not.toContain('visitor-laptop');
    expect(names('name plc')).toContain('power-meter');
  });

  test('a forged address leads to its crowd', () => {
    const { address } = allFlows.findLast(({ client }) => client.host.kind === 'crowd').client;
    expect(names(address)).toEqual(['crowd']);
  });

  test('follow the safelist and the sensitivity', () => {
    const hiddenFindings = result.analysis.findings
      .filter(({ sources }) => sources.includes('10.20.0.53'))
      .map(({ id }) => id);
    expect(names('is attacker', { hiddenFindings })).not.toContain('visitor-laptop');
    expect(names('is flagged', { threshold: 1e6 })).toEqual([]);
    expect(names('is flagged', { threshold: 0.01 }).length).toBeGreaterThan(names('is flagged').length);
  });

  test('a profile tells peers and services, also for a host without a detailed record', () => {
    const { peers, offered, used } = hostProfile(result, '10.20.0.20', criteriaOf(result));
    expect(offered.rows[0]).toMatchObject({ name: 'Modbus', port: 502 });
    expect(used.rows.map(({ port }) => port)).not.toContain(502);
    expect(peers.rows.map(({ host }) => host.name)).toContain('visitor-laptop');
    const detailed = new Set(result.analysis.hosts.map(({ id }) => id));
    const { id } = allFlows.find(({ server }) => !detailed.has(server.host.id)).server.host;
    expect(hostProfile(result, id, criteriaOf(result)).flows.total).toBe(
      allFlows.filter(({ server }) => server.host.id === id).length,
    );
    expect(hostProfile(result, '1.2.3.999', criteriaOf(result))).toBeNull();
  });
});

describe('packets', () => {
  test('of flows are as many as those flows count', async () => {
    const filters = ['flow 1', 'flow 300', 'tcp', 'udp', 'arp', 'modbus', 'state refused', 'bytes > 100k'];
    expect(await countPackets(...filters.map((filter) => [filter, 'flows']))).toEqual(
      filters.map((filter) => packetsIn(flows(filter))),
    );
  });

  test('of a finding are as many as it says', async () => {
    const { findings } = result.analysis;
    expect(await countPackets(...findings.map(({ id }) => ['', 'packets', { findings: [id] }]))).toEqual(
      findings.map(({ packets }) => packets),
    );
  });

  test('of a device include what it forged', async () => {
    const [own, byAddress] = await countPackets(['', 'packets', { host: '10.20.0.15' }], ['10.20.0.15']);
    expect(own - byAddress).toBeGreaterThanOrEqual(finding('syn-flood').packets);
  });

  test.skipIf(!hasTshark)(
    'match what Wireshark selects',
    async () => {
      const pairs = [
        ['tcp and src 10.20.0.0/28 and not port 21', 'tcp && ip.src==10.20.0.0/28 && !(tcp.port==21)'],
        ['src mac 3c:a9:f4:eb:36:fc or udp.dstport == 123', 'eth.src==3c:a9:f4:eb:36:fc || udp.dstport==123'],
        ['dns', 'dns'],
        ['modbus', 'tcp.port==502'],
        ['ipv6', 'ipv6'],
        ['bytes >= 1000 and frame 100..9000', 'frame.len>=1000 && frame.number>=100 && frame.number<=9000'],
      ];
      const counts = await countPackets(...pairs.map(([ours]) => [ours]));
      expect(counts).not.toContain(0);
      expect(counts).toEqual(
        countFrames(
          result.analysis.capture.files[0].path,
          pairs.map(([, theirs]) => theirs),
        ),
      );
    },
    60_000,
  );
});
