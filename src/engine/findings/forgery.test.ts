import { expect, test } from 'vitest';
import { Dhcp, dhcpRequest } from '../../../bench/generator/messages/names.ts';
import { routerAdvertisement } from '../../../bench/generator/messages/neighbours.ts';
import { echoBody, EVERYONE, lease, openTls } from '../../../bench/generator/ordinary/basics.ts';
import { countFrames, hasTshark } from '../../../bench/generator/testing.ts';
import { range, zeros } from '../../../bench/generator/wire/bytes.ts';
import { Flag, icmp, tcp } from '../../../bench/generator/wire/frames.ts';
import { hostsById, partiesOf } from '../../shared/parties.ts';
import { alertsOf, analysePlanted } from './testing/planted.ts';

/** Everyone has some traffic of their own, which shows whose card is whose. */
const busy = (plant) => (stage) => {
  const { network, a, b, c, times } = stage;
  for (const host of [a, b, c]) times(4, 3, (time) => openTls(network, time, host, 'news.example').close());
  plant(stage);
};

const syn = (from, to, sourcePort, destinationPort) => tcp(from, to, { sourcePort, destinationPort, flags: Flag.Syn });

const floodsAs = (addressIn) =>
  busy((stage) => {
    const { network, a, b, times } = stage;
    times(1000, 0.003, (time, index) => network.emit(time, syn(a.posingAs(addressIn(stage)), b, 2000 + index, 80)), 20);
  });

test("a flood under a neighbour's address is its sender's, in the findings and the scores", async () => {
  const { findings, hosts, nameOf } = await analysePlanted(floodsAs(({ c }) => c.ip));
  expect(findings.map(({ kind, sources }) => [kind, sources.map(nameOf)])).toEqual([['syn-flood', ['a']]]);
  const neighbour = hosts.find(({ id }) => nameOf(id) === 'c');
  expect(findings[0].evidence.at(-1)).toContain(`bear the address of ${neighbour.label}`);
  expect(hosts.filter(({ flagged }) => flagged).map(({ id }) => nameOf(id))).toEqual(['a']);
});

test.each([
  ["a flood under the victim's own address", ['syn-flood by a'], floodsAs(({ b }) => b.ip)],
  ['a flood under one outside address', ['syn-flood by a,'], floodsAs(({ outside }) => outside.ip)],
  [
    'a flood from a virtual machine that shares the card, and claims its own address',
    ['syn-flood by '],
    (stage) => {
      const guest = stage.a.posingAs(stage.network.localAddress(99));
      stage.network.resolve(19, guest, stage.b);
      floodsAs(() => guest.ip)(stage);
    },
  ],
  [
    'a scan among decoys',
    ['port-scan by a'],
    busy(({ network, a, b, c, outside, times }) => {
      const sources = [a, ...[c.ip, outside.ip, network.localAddress(201)].map((ip) => a.posingAs(ip))];
      times(
        100,
        0.01,
        (time, port) => sources.forEach((from) => network.emit(time, syn(from, b, 40000, port + 1))),
        20,
      );
    }),
  ],
])('%s raises %j', async (_name, expected, plant) => {
  expect(await alertsOf(plant)).toEqual(expected);
});

test('pings to the broadcast address are an attack on the host that they name, and not by those that answer', async () => {
  const { findings, nameOf } = await analysePlanted(
    busy(({ network, a, b, c, times }) =>
      times(
        2000,
        0.003,
        (time, index) => {
          network.emit(time, icmp(a.posingAs(b.ip), network.broadcast, 8, 0, echoBody(index)));
          network.emit(time + 0.001, icmp(c, b, 0, 0, echoBody(index)));
        },
        20,
      ),
    ),
  );
  expect(findings.map(({ sources, targets }) => [sources.map(nameOf), nameOf(targets[0])])).toEqual([[['a'], 'b']]);
});

test("each device's first DHCP request is its own", async () => {
  const { hosts, nameOf } = await analysePlanted(({ network, a, b, c }) =>
    [a, b, c].forEach((host, index) => lease(network, 1 + index, host, 'udhcp')),
  );
  const sent = hosts.filter(({ id }) => ['a', 'b', 'c'].includes(nameOf(id))).map(({ sent }) => sent.packets);
  expect(sent).toEqual([3, 3, 3]);
});

test('DHCP starvation from made-up cards does not blame a device that joined just before', async () => {
  const { findings, hosts, nameOf } = await analysePlanted(({ network, a, times }) => {
    lease(network, 1, a, 'udhcp');
    times(
      300,
      0.05,
      (time, id) => {
        const host = network.madeUpHost().posingAs(zeros(4));
        network.datagram(time, host, EVERYONE, 68, 67, dhcpRequest(Dhcp.Discover, id, host, 'x'));
      },
      2,
    );
  });
  expect(findings.map(({ title }) => title)).toEqual(['DHCP starvation from 300 cards']);
  expect(findings[0].sources).not.toContain(hosts.find(({ id }) => nameOf(id) === 'a').id);
  expect(partiesOf(findings[0], hostsById(hosts)).senders).toEqual([]);
});

test('two hundred devices that join at once raise nothing', async () => {
  const plant = ({ network }) => {
    for (const index of range(200))
      lease(network, 1 + index / 10, network.addHost(`desk-${index}`, 'f8:bc:12'), 'MSFT');
  };
  expect(await alertsOf(plant)).toEqual([]);
});

test('router advertisements from made-up cards are one finding', async () => {
  const plant = ({ network, random, times }) =>
    times(1500, 0.003, (time) => network.emit(time, routerAdvertisement(network.madeUpHost(), random.bytes(8))));
  expect(await alertsOf(plant)).toEqual(['mac-flood by ']);
});

test.skipIf(!hasTshark)("a MAC flood's filter leaves the site's own traffic out", async () => {
  const { findings, capture } = await analysePlanted(
    busy(({ network, times }) =>
      times(1500, 0.003, (time) => network.emit(time, syn(network.madeUpHost(), network.madeUpHost(), 60000, 60001))),
    ),
  );
  expect(findings.map(({ packets }) => packets)).toEqual([1500]);
  expect(countFrames(capture.files[0].path, [findings[0].filter])).toEqual([1500]);
});

test('a long MAC flood does not get a record for each card, while a real device after it does', async () => {
  const { hosts, totals, nameOf } = await analysePlanted(({ network, random, a, times }) => {
    const madeUp = () => network.madeUpHost().posingAs(random.bytes(4));
    times(20_000, 0.0002, (time) => network.emit(time, syn(madeUp(), madeUp(), 60000, 60001)));
    network.at(10, (time) => openTls(network, time, a, 'news.example').close());
  });
  expect(totals.devices).toBeGreaterThan(35_000);
  expect(hosts.length).toBeLessThan(31_000);
  expect(nameOf(hosts.find(({ macs }) => macs[0]?.startsWith('3c:a9:f4')).id)).toBe('a');
});
