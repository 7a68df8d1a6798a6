// Attacks as other tools make them, and the honest traffic that comes closest to each.
import { expect, test } from 'vitest';
import { Modbus } from '../../../bench/generator/messages/industrial.ts';
import {
  encryptedSmb,
  httpRequest,
  httpResponse,
  mqttPublish,
  opaque,
  tlsData,
} from '../../../bench/generator/messages/internet.ts';
import { Dns, dnsAnswer, dnsQuery } from '../../../bench/generator/messages/names.ts';
import { openTls } from '../../../bench/generator/ordinary/basics.ts';
import { converse, pollModbus } from '../../../bench/generator/ordinary/control.ts';
import { join, range, sized8, u16, zeros } from '../../../bench/generator/wire/bytes.ts';
import { arp, Arp, Flag, tcp, udp } from '../../../bench/generator/wire/frames.ts';
import { alertsOf } from './testing/planted.ts';

const HEX = '0123456789abcdef';

const lookUp = ({ network, random, a, outside }, time, name, type = Dns.Txt) => {
  const query = dnsQuery(random.integer(0, 65535), name, type);
  network.exchange(time, a, outside, 53, query, dnsAnswer(query, type, [sized8('ok')]));
};

const callsEvery =
  (pause) =>
  ({ network, random, a }) =>
    void network.repeat(
      1,
      900,
      () => pause(random),
      (time) => openTls(network, time, a, 'cloud.example').ask(tlsData(random, 200)).close(),
    );

function readsModbus({ random, times, connect }, from, to, count, gap, start, withWrite = false) {
  const modbus = new Modbus();
  let connection;
  times(
    count,
    gap,
    (time, index) => {
      connection ??= connect(time, from, to, 502);
      converse(connection.at(time), [withWrite && index === 9 ? modbus.echoed(6, 1, 1) : modbus.read(random, 3, 0, 4)]);
    },
    start,
  );
}

const sharesBetweenOutstations =
  (bytes) =>
  ({ network, random, a, b, c, times, connect }) => {
    for (const outstation of [a, b]) pollModbus(network, c, outstation, 5, false);
    times(
      1,
      0,
      (time) => connect(time, a, b, 139).ask(encryptedSmb(random, bytes)).reply(encryptedSmb(random, 1500)).close(),
      60,
    );
    return 200;
  };

const tellsOnce =
  (isFollowed) =>
  ({ network, a, b, outside, times, connect }) => {
    const { gateway } = network;
    // The router's own ARP came before the capture began.
    b.cache.set(gateway, Infinity);
    times(10, 2, (time) => connect(time, b, outside, 443).ask('hello').close());
    times(
      1,
      0,
      (time) => {
        network.emit(time, arp(Arp.Request, a.posingAs(gateway.ip), b, zeros(6)));
        network.emit(time + 0.001, arp(Arp.Reply, b, a.posingAs(gateway.ip)));
        network.emit(time + 0.002, arp(Arp.Reply, a.posingAs(gateway.ip), b));
        network.askArp(time + 15, a, network.localAddress(200));
      },
      10,
    );
    if (isFollowed) network.detours.push({ between: [b.mac, gateway.mac], through: a.mac, start: 10.01, end: 99 });
  };

test.each([
  [
    'an HTTP flood of a few hundred requests',
    ['http-flood by a'],
    ({ a, outside, times, connect }) =>
      times(250, 0.06, (time) => connect(time, a, outside, 80).ask(httpRequest('GET /', outside.address)).reset()),
  ],
  [
    'a recorder that fetches snapshots as fast',
    [],
    ({ a, b, times, connect }) =>
      times(250, 0.06, (time) =>
        connect(time, a, b, 80).ask(httpRequest('GET /now.jpg', b.address)).reply(httpResponse('200 OK')).close(),
      ),
  ],
  [
    'fifty requests that never end',
    ['connection-exhaustion by a'],
    ({ a, b, times, connect }) =>
      times(50, 0.02, (time) =>
        connect(time, a, b, 80).send('GET / HTTP/1.1\r\n').wait(10).send('X-a: 1\r\n').wait(10).send('X-a: 2\r\n'),
      ),
  ],
  [
    'fifty requests that are answered and linger',
    [],
    ({ a, b, times, connect }) =>
      times(50, 0.02, (time) =>
        connect(time, a, b, 80).ask(httpRequest('GET /', b.address)).reply(httpResponse('200 OK')).wait(10).close(),
      ),
  ],
  [
    'a second of an MQTT flood',
    ['mqtt-flood by a'],
    ({ a, b, times, connect }) => {
      const connection = connect(1, a, b, 1883);
      times(600, 0.002, (time) => connection.at(time).ask(mqttPublish('load', zeros(50))));
    },
  ],
  [
    'a second of a UDP flood on one high port',
    ['udp-flood by a'],
    ({ network, random, a, b, times }) =>
      times(5000, 0.0002, (time) => network.datagram(time, a, b, 50000, 40000, opaque(random, 64))),
  ],
  [
    'one SYN sent over and over',
    ['syn-flood by a'],
    ({ network, a, b, times }) => {
      const frame = tcp(a, b, { sourcePort: 20, destinationPort: 80, flags: Flag.Syn });
      times(600, 0.001, (time) => network.send(time, a, b, frame));
    },
  ],
  [
    'a flood of random bytes',
    ['udp-flood by a'],
    ({ network, random, a, outside, times }) =>
      times(3000, 0.001, (time, index) =>
        network.datagram(time, a, outside, 50000 + (index % 50), 8899, random.bytes(32)),
      ),
  ],
  [
    'a flood of fragments',
    ['udp-flood by a'],
    ({ network, a, b, times }) =>
      times(2000, 0.001, (time) => {
        const frame = udp(a, b, 50000, 40000, zeros(600));
        // The checksum makes up for the offset.
        frame.writeUInt16BE(185, 20);
        frame.writeUInt16BE((frame.readUInt16BE(24) + 0xffff - 185) % 0xffff, 24);
        network.send(time, a, b, frame);
      }),
  ],
  [
    'a UDP flood that the target echoes',
    ['udp-flood by a'],
    ({ network, random, a, b, times }) =>
      times(5000, 0.001, (time) => network.exchange(time, a, b, 5555, opaque(random, 100), opaque(random, 10))),
  ],
  [
    'a UDP flood of mixed sizes on random ports',
    ['udp-flood by a'],
    ({ network, random, a, b, times }) =>
      times(2000, 0.001, (time) =>
        network.datagram(time, a, b, 50000, random.integer(1, 65535), opaque(random, random.integer(100, 900))),
      ),
  ],
  [
    'an empty UDP flood on random ports',
    ['udp-flood by a'],
    ({ network, a, b, times }) =>
      times(4000, 0.001, (time) => network.datagram(time, a, b, a.nextPort(), 80, zeros(0))),
  ],
  [
    'a UDP flood of mixed sizes on one closed port',
    ['udp-flood by a'],
    ({ network, random, a, b, times }) =>
      times(4000, 0.001, (time, index) =>
        network[index % 1000 ? 'datagram' : 'unreachable'](
          time,
          a,
          b,
          50000,
          8080,
          opaque(random, random.integer(100, 900)),
        ),
      ),
  ],
  [
    'a flood of resets',
    ['tcp-flood by a'],
    ({ network, a, b, times }) =>
      times(2000, 0.001, (time) =>
        network.segment(time, a, b, { sourcePort: a.nextPort(), destinationPort: 1883, flags: Flag.Rst }),
      ),
  ],
  [
    'an ACK flood from one port',
    ['tcp-flood by a'],
    ({ network, random, a, outside, times }) =>
      times(4000, 0.001, (time) =>
        network.segment(time, a, outside, {
          sourcePort: 50000,
          destinationPort: 80,
          flags: Flag.Ack,
          sequence: random.integer(0, 2 ** 31),
          payload: random.noise(32),
        }),
      ),
  ],
  [
    'an upload of which one direction is captured',
    [],
    ({ network, random, a, outside, times }) =>
      times(4000, 0.001, (time, index) =>
        network.segment(time, a, outside, {
          sourcePort: 50000,
          destinationPort: 443,
          flags: Flag.Ack,
          sequence: index * 1400,
          payload: random.noise(1400),
        }),
      ),
  ],
  [
    'a small flood beside a large one',
    ['syn-flood by c', 'udp-flood by a'],
    ({ network, a, c, outside, times }) => {
      times(4000, 0.001, (time) => network.datagram(time, a, outside, 50000, 8899, join('+', zeros(31))));
      times(400, 0.01, (time) =>
        network.segment(time, c, outside, { sourcePort: c.nextPort(), destinationPort: 80, flags: Flag.Syn }),
      );
    },
  ],
  [
    'a burst of Modbus reads beside the master',
    ['tcp-flood by a'],
    (stage) => {
      readsModbus(stage, stage.c, stage.b, 100, 1, 1);
      readsModbus(stage, stage.a, stage.b, 900, 0.01, 30);
    },
  ],
  [
    'a master that polls 350 times a second',
    [],
    (stage) => {
      stage.b.delay = stage.c.delay = 0.0003;
      readsModbus(stage, stage.c, stage.b, 8000, 1 / 350, 1);
    },
  ],
  [
    'a standby master that takes over',
    [],
    (stage) => {
      readsModbus(stage, stage.c, stage.b, 100, 1, 1);
      readsModbus(stage, stage.a, stage.b, 20, 1, 105, true);
    },
  ],
  [
    'the same while the master still polls',
    ['rogue-command by a'],
    (stage) => {
      readsModbus(stage, stage.c, stage.b, 100, 1, 1);
      readsModbus(stage, stage.a, stage.b, 20, 1, 50, true);
    },
  ],
  ['outstations that browse for shares', [], sharesBetweenOutstations(1500)],
  ['outstations that copy a file', ['lateral-connection by a'], sharesBetweenOutstations(40_000)],
  [
    'a slow search for Telnet',
    ['host-sweep by a'],
    ({ network, a, times }) =>
      times(15, 20, (time) =>
        network.segment(time, a, network.stranger(), { sourcePort: 40000, destinationPort: 23, flags: Flag.Syn }),
      ),
  ],
  [
    'a scan of its own ports',
    ['port-scan by a'],
    ({ network, a, times }) =>
      times(100, 0.01, (time, index) =>
        network.segment(time, a, a, { sourcePort: 40000, destinationPort: 1 + index, flags: Flag.Syn }),
      ),
  ],
  [
    'Telnet guessing at foreign prompts',
    ['password-guessing by a'],
    ({ random, a, b, times, connect }) =>
      times(10, 3, (time) =>
        connect(time, a, b, 23)
          .reply('Benutzer: ')
          .ask('root\r\n')
          .reply('Kennwort: ')
          .ask(`${random.text(random.integer(4, 10))}\r\n`)
          .reply('Falsch\r\n')
          .close(),
      ),
  ],
  [
    'an amplifier that is polled over Telnet',
    [],
    ({ a, b, times, connect }) =>
      times(30, 10, (time) => connect(time, a, b, 23).ask('POWER?\rVOLUME?\r').reply('ON\r40\r').close()),
  ],
  [
    'VNC guessing',
    ['password-guessing by a'],
    ({ random, a, b, times, connect }) =>
      times(12, 1, (time) =>
        connect(time, a, b, 5900)
          .reply('RFB 003.008\n')
          .ask('RFB 003.008\n')
          .reply(random.noise(18))
          .ask(random.noise(17))
          .reply(join(0, 0, 0, 1))
          .close(),
      ),
  ],
  ['a named server called with jitter', ['beacon by a'], callsEvery((random) => random.jitter(20, 0.3))],
  [
    'a client that reconnects with a random back-off',
    [],
    callsEvery((random) => random.pick([9, 16, 18, 20, 22, 24, 45])),
  ],
  [
    'a DNS tunnel with no domain',
    ['dns-tunnel by a'],
    (stage) => stage.times(60, 1, (time) => lookUp(stage, time, `tool.${stage.random.text(34, HEX)}`)),
  ],
  [
    'a small file in a dozen names',
    ['dns-tunnel by a'],
    (stage) =>
      stage.times(12, 1, (time) =>
        lookUp(
          stage,
          time,
          `${range(3)
            .map(() => stage.random.text(60, HEX))
            .join('.')}.drop.example`,
          Dns.A,
        ),
      ),
  ],
  [
    'a DNS shell that mostly polls',
    ['dns-tunnel by a'],
    (stage) =>
      stage.times(300, 1, (time, index) =>
        lookUp(stage, time, `${index % 10 ? 'poll' : stage.random.text(60, HEX)}.drop.example`),
      ),
  ],
  [
    'an ICMP shell that mostly polls',
    ['icmp-tunnel by a'],
    ({ network, random, a, outside, times }) =>
      times(200, 0.2, (time, index) => {
        const body = (size) => join(u16(1), u16(index), random.noise(size));
        network.ping(
          time,
          a,
          outside,
          body(index % 20 === 1 ? random.integer(40, 64) : 0),
          body(index % 20 === 0 ? 7 : 0),
        );
      }),
  ],
  [
    'large pings that are echoed short',
    [],
    ({ network, a, outside, times }) =>
      times(200, 1, (time, index) =>
        network.ping(time, a, outside, join(u16(1), u16(index), zeros(1000)), join(u16(1), u16(index), zeros(68))),
      ),
  ],
  [
    'a UDP scan of high ports from port 53',
    ['port-scan by a'],
    ({ network, a, b, times }) =>
      times(400, 0.05, (time, index) => network.unreachable(time, a, b, 53, 10_000 + index, zeros(0))),
  ],
  [
    'DNS answers whose queries were not captured',
    [],
    ({ network, a, b, times }) =>
      times(400, 0.5, (time, index) =>
        network.datagram(
          time,
          a,
          b,
          53,
          10_000 + index,
          dnsAnswer(dnsQuery(index, 'time.example', Dns.A), Dns.A, [a.ip]),
        ),
      ),
  ],
  ['one forged ARP reply that diverts traffic', ['arp-poisoning by a'], tellsOnce(true)],
  ['one stray ARP reply that diverts nothing', [], tellsOnce(false)],
])('%s raises %j', async (_name, expected, plant) => {
  expect(await alertsOf(plant)).toEqual(expected);
});
