// Attacks that none of the public captures holds, and the honest traffic that comes closest to each.
import { expect, test } from 'vitest';
import { Modbus } from '../../../bench/generator/messages/industrial.ts';
import {
  clientHello,
  httpRequest,
  httpResponse,
  opaque,
  serverHello,
  tlsData,
} from '../../../bench/generator/messages/internet.ts';
import { Dns, dnsAnswer, llmnrQuery } from '../../../bench/generator/messages/names.ts';
import { connectTo, echoBody } from '../../../bench/generator/ordinary/basics.ts';
import { converse, pollModbus } from '../../../bench/generator/ordinary/control.ts';
import { hex, join, range, zeros } from '../../../bench/generator/wire/bytes.ts';
import { icmp, ipPacket } from '../../../bench/generator/wire/frames.ts';
import { group } from '../../../bench/generator/wire/host.ts';
import { alertsOf } from './testing/planted.ts';

const sends = (count, gap, frameOf) => (stage) =>
  stage.times(count, gap, (time, index) => stage.network.emit(time, frameOf(stage, index)));

const answersTo =
  (names) =>
  ({ network, a, b, times }) =>
    times(names.length, 5, (time, index) =>
      network.datagram(time, a, b, 5355, b.nextPort(), dnsAnswer(llmnrQuery(index, names[index]), Dns.A, [a.ip])),
    );

const triesFtp =
  (shareRight) =>
  ({ network, random, b, times, connect }) =>
    times(100, 1, (time) =>
      connect(time, network.stranger(), b, 21)
        .reply('220 Ready\r\n')
        .ask('USER admin\r\n')
        .reply('331 Password\r\n')
        .ask(`PASS ${random.text(8)}\r\n`)
        .reply(random.chance(shareRight) ? '230 Welcome\r\n' : '530 No\r\n')
        .close(),
    );

const visitedByMany =
  (pathOf) =>
  ({ network, random, b, times, connect }) => {
    const visitors = range(100).map(() => network.stranger());
    const visit = (time, index) =>
      connect(time, visitors[index % 100], b, 80)
        .ask(httpRequest(`GET /${pathOf(random)}`, b.address))
        .reply(httpResponse('200 OK'))
        .reset();
    times(20, 3, visit);
    times(2500, 0.003, visit, 20);
  };

const fetches =
  (status, gap) =>
  ({ a, b, times, connect }) =>
    times(300, gap, (time) =>
      connect(time, a, b, 80).ask(httpRequest('GET /x', b.address)).reply(httpResponse(status)).close(),
    );

const staysConnected = (open) => (stage) => {
  const connection = open(stage).send(hex('00000001'));
  stage.times(8, 60, (time) => connection.at(time).ask(zeros(2)).reply(zeros(2)), 20);
};

const asksTimeServer =
  (request) =>
  ({ network, random, a, outside, times }) =>
    times(1000, 0.01, (time) => network.exchange(time, outside, a, 123, request(random), random.noise(1400), 60080));

const holdsTls =
  (pauses) =>
  ({ random, a, b, times, connect }) =>
    times(200, 0.05, (time) => {
      const connection = connect(time, a, b, 443).ask(clientHello(random, 'shop.example')).reply(serverHello(random));
      for (const pause of pauses) connection.send(tlsData(random, 28)).wait(pause);
      connection.close();
    });

const repliesToNothing = (isHeardBothWays) => (stage) => {
  if (isHeardBothWays) stage.connect(0.5, stage.a, stage.c, 22).close();
  sends(2000, 0.001, ({ a, outside }, at) => icmp(a, outside, 0, 0, echoBody(at)))(stage);
};

const modbus = new Modbus();

const writesCoils =
  (gap) =>
  ({ network, a, b, times, connect }) => {
    pollModbus(network, a, b, 2, false);
    const connection = connect(0.5, a, b, 502);
    times(200, gap, (time, coil) => converse(connection.at(time), [modbus.echoed(5, coil, 0xff00)]), 100);
  };

const identifies =
  (devices) =>
  ({ network, a, times, connect }) =>
    times(devices, 0.2, (time, index) => {
      const question = modbus.exchange(0, hex('2b 0e 01 00'), hex('2b 0e 01 01 00 00 01 00 03 414243'));
      converse(connect(time, a, network.addHost(`plc-${index}`, '00:80:f4'), 502), [question]).close();
    });

const silences =
  (isMaster) =>
  ({ network, a, b, times, connect }) => {
    if (isMaster) pollModbus(network, a, b, 2, false);
    times(1, 0, (time) => converse(connect(time, a, b, 502), [modbus.echoed(8, 4, 0)]), 100);
  };

const kind = (name) => [expect.stringMatching(`^${name} by`)];

test.each([
  ['a flood of ICMP errors', ['icmp-flood by a'], sends(2000, 0.001, ({ a, b }) => icmp(a, b, 3, 3, zeros(32)))],
  ['a flood of echo replies', ['icmp-flood by a'], repliesToNothing(true)],
  ['the replies of a victim, of whom one direction is captured', [], repliesToNothing(false)],
  [
    'the errors with which a victim answers a flood',
    ['udp-flood by b'],
    ({ network, a, b, times }) => times(2000, 0.001, (time) => network.unreachable(time, b, a, 50000, 80, zeros(0))),
  ],
  [
    'a flood of an unassigned IP protocol',
    ['udp-flood by a'],
    sends(2000, 0.001, ({ a, b }) => ipPacket(a, b, 253, zeros(100))),
  ],
  [
    'one direction of an IPsec tunnel',
    [],
    sends(2000, 0.001, ({ a, outside, random }) => ipPacket(a, outside, 50, random.noise(200))),
  ],
  [
    'a flood of broadcasts',
    ['udp-flood by a'],
    ({ network, a, times }) =>
      times(2000, 0.001, (time) => network.datagram(time, a, network.broadcast, a.nextPort(), 7, zeros(100))),
  ],
  [
    'a multicast video stream',
    [],
    ({ network, random, a, times }) =>
      times(6000, 0.0002, (time) => network.datagram(time, a, group('239.1.1.1'), 5000, 5004, opaque(random, 1316))),
  ],
  [
    'a scan of IP protocols',
    ['port-scan by a'],
    sends(100, 0.01, ({ a, b }, at) => ipPacket(a, b, 140 + at, zeros(0))),
  ],
  ['a host that answers to the name of the web proxy', ['name-poisoning by a'], answersTo(['wpad'])],
  ['a host that answers to its own name and an alias', [], answersTo(['files', 'FILES', 'nas', 'files'])],
  [
    "a gateway's own redirects",
    [],
    sends(20, 1, ({ network, a, b }) => icmp(network.gateway, b, 5, 1, join(a.ip, zeros(28)))),
  ],
  ['guessing that a hundred hosts share', kind('password-guessing'), triesFtp(0)],
  ['a hundred users of whom a third mistype', [], triesFtp(0.65)],
  ['an HTTP flood that a hundred hosts share', kind('http-flood'), visitedByMany(() => '')],
  ['a rush of visitors', [], visitedByMany((random) => random.text(random.integer(1, 400)))],
  ['requests that fail five times a second', ['web-scan by a'], fetches('404 Not Found', 0.2)],
  ['as many that succeed', [], fetches('200 OK', 0.2)],
  ['a poll of a missing page each second', [], fetches('404 Not Found', 1)],
  ['a time server that is used as a reflector', ['reflection by a'], asksTimeServer(() => hex('1700032a 00000000'))],
  ['as many questions that differ', [], asksTimeServer((random) => join(0x16, random.noise(random.integer(11, 90))))],
  ['requests over TLS that never end', ['connection-exhaustion by a'], holdsTls([15, 15, 15])],
  ['as many that are kept alive in silence', [], holdsTls([65])],
  ["a burst of writes from the master's address", ['rogue-command by a'], writesCoils(0.05)],
  ['as many writes over a quarter of an hour', [], writesCoils(4)],
  ['a survey of twenty controllers', ['control-enumeration by a'], identifies(20)],
  ['a look at two', [], identifies(2)],
  ['a stop command from a client that does nothing else', ['control-restart by a'], silences(false)],
  ['one from the master', [], silences(true)],
  [
    'a bot that waits for orders',
    ['beacon by a'],
    staysConnected(({ a, outside, connect }) => connect(1, a, outside, 23)),
  ],
  ['a chat client', [], staysConnected(({ network, a }) => connectTo(network, 1, a, 'irc.example', 6667))],
  ['a plug that waits for its cloud', [], staysConnected(({ a, outside, connect }) => connect(1, a, outside, 8886))],
])('%s raises %j', async (_name, expected, plant) => {
  expect(await alertsOf(plant)).toEqual(expected);
});
