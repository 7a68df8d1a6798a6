// The work of servers and of those who run them, and the attack that each kind of work could hide.
import { expect, test } from 'vitest';
import {
  clientHello,
  httpRequest,
  httpResponse,
  opaque,
  serverHello,
  tlsData,
} from '../../../bench/generator/messages/internet.ts';
import { DIALOGUES } from '../../../bench/generator/messages/logins.ts';
import { Dhcp, dhcpReply, Dns } from '../../../bench/generator/messages/names.ts';
import { askResolver, echoBody } from '../../../bench/generator/ordinary/basics.ts';
import { pollModbus } from '../../../bench/generator/ordinary/control.ts';
import { join, range } from '../../../bench/generator/wire/bytes.ts';
import { arp, Arp, Flag, udp } from '../../../bench/generator/wire/frames.ts';
import { Host } from '../../../bench/generator/wire/host.ts';
import { alertsOf } from './testing/planted.ts';

const get = ({ connect }, time, from, to) =>
  connect(time, from, to, 80).ask(httpRequest('GET /', to.address)).reply(httpResponse('200 OK')).close();

/** `a` asks `b` 1,000 times in ten seconds, and is asked itself by that many visitors, from `start` on. */
const serves =
  (visitors, start = 30) =>
  (stage) => {
    const { network, a, b, times } = stage;
    times(1000, 0.01, (time) => get(stage, time, a, b), 30);
    times(visitors, 10 / visitors, (time) => get(stage, time, network.stranger(), a), start);
  };

const connectsToDatabase =
  (logsIn) =>
  ({ a, b, times, connect }) =>
    times(150, 0.01, (time) => {
      const connection = connect(time, a, b, 5432);
      for (const [request, answer] of DIALOGUES[5432](true).slice(0, logsIn ? 2 : 1))
        connection.ask(request).reply(answer);
    });

const reversedAddress = (random) => [...random.bytes(4)].join('.');

const asksFor =
  (name, type = Dns.A, senders = 0) =>
  ({ network, random, a, times, connect }) => {
    times(600, 1, (time) => askResolver(network, time, a, name(random), type, null));
    times(senders, 5, (time) =>
      connect(time, network.stranger(), a, 25).reply('220 mx ESMTP\r\n').ask('EHLO out\r\n').reply('250 OK\r\n'),
    );
  };

const looksUpEachSecond =
  (usesIt) =>
  ({ network, a, b, times, connect }) => {
    const connection = connect(0.5, a, b, 6379);
    times(700, 1, (time, index) => {
      const known = askResolver(network, time, a, 'cache.site.example', Dns.A, b.ip);
      if (usesIt || index < 5) connection.at(known).ask('PING\r\n').reply('+PONG\r\n');
    });
  };

/** Of 60 addresses, `up` answer. */
const goesRound =
  (rounds, up, way) =>
  ({ network, a, times, connect }) => {
    // On another subnet, so that no ARP gives the absent ones away.
    const hosts = range(60, 1).map((number) => network.stranger(join(10, 7, 0, number)));
    times(rounds, 60, (start, round) =>
      hosts.forEach((host, index) => {
        const [time, isUp] = [start + index / 50, index < up];
        if (way === 'ping') network.ping(time, a, host, echoBody(round), isUp ? undefined : null);
        else if (isUp) connect(time, a, host, 443).close();
        else network.segment(time, a, host, { sourcePort: a.nextPort(), destinationPort: 443, flags: Flag.Syn });
      }),
    );
  };

const answersFromSecondMac =
  (distance) =>
  ({ network, a, b, times, connect }) => {
    const mac = Buffer.from(a.mac);
    mac[5] ^= distance;
    connect(1, a, b, 22).close();
    times(20, 2, (time) => network.emit(time, arp(Arp.Reply, new Host('port', mac, a.ip), b)), 5);
  };

/** The standby `c` announces the gateway's address `count` times, and passes packets from outside after that. */
const takesOverGateway =
  (count, isGatewayGone) =>
  ({ network, b, c, outside, times, connect }) => {
    const { gateway, broadcast } = network;
    network.askArp(0.5, c, b.ip);
    times(isGatewayGone ? 5 : 30, 7, (time) => connect(time, b, network.stranger(), 443).ask('hello').close());
    times(
      count,
      0.5,
      (time) => network.emit(time, arp(Arp.Reply, c.posingAs(gateway.ip), broadcast.posingAs(gateway.ip))),
      60,
    );
    times(5, 40, (time) => connect(time, b, c.posingAs(outside.ip), 443).ask('hello').close(), 70);
  };

const keepsAsking =
  (pathOf, pageOf = pathOf) =>
  ({ random, a, b, times, connect }) => {
    const pool = range(8).map(() => connect(0.5, a, b, 8081));
    times(1200, 0.008, (time, index) =>
      pool[index % 8]
        .at(time)
        .ask(httpRequest(`GET /${pathOf(random)}`, b.address))
        .reply(httpResponse('200 OK', pageOf(random))),
    );
  };

const sendsOneWay =
  (port, payloadOf, { isToOutside = false, gap = 0.005 } = {}) =>
  ({ network, random, a, b, outside, times }) =>
    times(2500, gap, (time) =>
      network.datagram(time, a, isToOutside ? outside : b, isToOutside ? 50000 : a.nextPort(), port, payloadOf(random)),
    );

const metric = (random) => Buffer.from(`job.done:${random.size(1, 999)}|ms`);
const television = (random) => join(...range(7).map(() => join(0x47, random.noise(187))));

const callsBackFrom =
  (sourcePort) =>
  ({ network, a, b, times }) =>
    times(60, 0.5, (time, index) =>
      network.segment(time, a, b, { sourcePort, destinationPort: 50000 + index, flags: Flag.Syn }),
    );

const sendsSyns = ({ network, a, b, times }) =>
  times(
    1600,
    0.025,
    (time) => network.segment(time, a, b, { sourcePort: a.nextPort(), destinationPort: 80, flags: Flag.Syn }),
    10,
  );

test.each([
  [
    'a flood from a host that is taking an upload',
    ['syn-flood by a'],
    (stage) => {
      const { random, a, c, times, connect } = stage;
      const upload = connect(1, c, a, 443).ask(clientHello(random, 'files.example')).reply(serverHello(random));
      times(60, 1, (time) => upload.at(time).send(tlsData(random, 30_000)));
      sendsSyns(stage);
    },
  ],
  [
    'a flood from a resolver that is at work',
    ['syn-flood by a'],
    (stage) => {
      const { network, a, c, times } = stage;
      network.resolver = a;
      times(600, 0.1, (time, index) => askResolver(network, time, c, `site-${index}.example`, Dns.A, a.ip));
      sendsSyns(stage);
    },
  ],
  [
    'a few announcements for a controller that goes on answering',
    ['arp-poisoning by c'],
    ({ network, a, b, c, times }) => {
      network.askArp(0.5, c, a.ip);
      pollModbus(network, a, b, 1, false);
      times(
        12,
        1,
        (time) => network.emit(time, arp(Arp.Reply, c.posingAs(b.ip), network.broadcast.posingAs(b.ip))),
        60,
      );
      return 110;
    },
  ],
  [
    'one page under ever new names',
    ['http-flood by a'],
    keepsAsking(
      (random) => `?${random.integer(0, 99_999)}`,
      () => 'home',
    ),
  ],
  [
    "a DHCP server's offers, each sent to the address that it offers",
    [],
    ({ network, times }) =>
      times(40, 1, (time, id) => {
        const client = network.addHost(`desk-${id}`, 'f8:bc:12');
        network.emit(
          time,
          udp(network.gateway, client, 67, 68, dhcpReply(Dhcp.Offer, id, client, network.gateway, 24)),
        );
      }),
  ],
  ['a sweep that comes back once', ['host-sweep by a'], goesRound(2, 55, 'tcp')],
  [
    'a tunnel that asks for text about addresses',
    ['dns-tunnel by a'],
    asksFor((random) => `${reversedAddress(random)}.x.drop.example`, Dns.Txt),
  ],
  ['a standby gateway that takes over', [], takesOverGateway(10, true)],
  ['the same claims while the gateway still works', ['arp-poisoning by c'], takesOverGateway(10, false)],
  ['the same claims without end', ['arp-poisoning by c'], takesOverGateway(200, true)],
  ['a package manager', [], keepsAsking((random) => random.text(random.integer(4, 60)))],
  ['one request over and over, as fast', ['http-flood by a'], keepsAsking(() => '')],
  ['metrics, each from a new port', [], sendsOneWay(8125, metric, { gap: 0.02 })],
  ['the same to a port that collects nothing', ['udp-flood by a'], sendsOneWay(8080, metric, { gap: 0.02 })],
  ['a television feed', [], sendsOneWay(5000, television, { isToOutside: true })],
  ['flow records', [], sendsOneWay(2055, (random) => join(0, 5, 0, 30, random.noise(1460)), { isToOutside: true })],
  [
    'as many datagrams of noise',
    ['udp-flood by a'],
    sendsOneWay(5000, (random) => opaque(random, 1316), { isToOutside: true }),
  ],
  ['an FTP server whose data connections are blocked', [], callsBackFrom(20)],
  ['as many tries from another port', ['port-scan by a'], callsBackFrom(40000)],
  ['a proxy that passes requests on', [], serves(400)],
  ['a web server that floods while a few visit it', ['http-flood by a'], serves(40)],
  ['one that floods after its visitors have left', ['http-flood by a'], serves(400, 5)],
  ['a pool of database connections', [], connectsToDatabase(true)],
  ['as many that never log in', ['connection-exhaustion by a'], connectsToDatabase(false)],
  ['look-ups of addresses in a block list', [], asksFor((random) => `${reversedAddress(random)}.zen.list.example`)],
  ['the same under a key', [], asksFor((random) => `${reversedAddress(random)}.${'k'.repeat(26)}.zen.list.example`)],
  [
    'a tunnel whose names begin as those do',
    ['dns-tunnel by a'],
    asksFor((random) => `${reversedAddress(random)}.${random.text(26)}.zen.list.example`),
  ],
  [
    'a mail server that looks domains up in a block list',
    [],
    asksFor((random) => `${random.text(9)}.example.dbl.list.example`, Dns.A, 20),
  ],
  [
    'the same names from a host that gets no mail',
    ['dns-tunnel by a'],
    asksFor((random) => `${random.text(9)}.example.dbl.list.example`),
  ],
  [
    'a tunnel from a mail server',
    ['dns-tunnel by a'],
    asksFor((random) => `${random.text(50)}.list.example`, Dns.A, 20),
  ],
  ["a container's search list", [], asksFor((random) => `${random.text(9)}.example.svc.cluster.local`)],
  ['a tunnel under a private domain', ['dns-tunnel by a'], asksFor((random) => `${random.text(50)}.drop.local`)],
  ['a program that looks its server up for each request', [], looksUpEachSecond(true)],
  ['one that looks it up to no purpose', ['dns-abuse by a'], looksUpEachSecond(false)],
  ['a monitor that connects to each host', [], goesRound(3, 55, 'tcp')],
  ['a monitor that pings, with 15 hosts down', [], goesRound(8, 45, 'ping')],
  ['a sweep of one port, run three times', ['host-sweep by a'], goesRound(3, 20, 'tcp')],
  ['a ping sweep, run three times', ['ping-sweep by a'], goesRound(3, 20, 'ping')],
  ['one pass over hosts that are all there', ['host-sweep by a'], goesRound(1, 60, 'tcp')],
  ['a server with bonded ports', [], answersFromSecondMac(1)],
  ['an unrelated card that answers for it', [expect.stringMatching(/^arp-poisoning/)], answersFromSecondMac(64)],
])('%s raises %j', async (_name, expected, plant) => {
  expect(await alertsOf(plant)).toEqual(expected);
});
