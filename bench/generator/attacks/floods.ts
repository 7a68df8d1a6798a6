// Denial of service, after hping3, Mirai, Slowloris and public amplifiers.
import { httpRequest, httpResponse, mqttConnect, mqttConnectAck, mqttPublish, opaque } from '../messages/internet.ts';
import { Dns, dnsAnswer, dnsQuery } from '../messages/names.ts';
import { echoBody } from '../ordinary/basics.ts';
import { hex, join, range, sized8, zeros } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { arp, Arp, Flag } from '../wire/frames.ts';
import type { Host } from '../wire/host.ts';
import { atRate, type Attack, type Stage, type Truth } from './attack.ts';

const MIRAI_PAYLOAD = 512;

/** The victim answers until its backlog is full, and then only now and then. */
function synFlood(stage: Stage, rate: number, source: () => Host): Truth {
  const { network, random, victim } = stage;
  const port = victim.openPorts[0] ?? 443;
  let backlog = 256;
  atRate(stage, rate, (time) => {
    const from = source();
    const [sourcePort, sequence] = [random.integer(1024, 65535), random.integer(0, 2 ** 31)];
    network.segment(time, from, victim, { sourcePort, destinationPort: port, flags: Flag.Syn, sequence, window: 512 });
    if (backlog-- <= 0 && random.chance(0.8)) return;
    const answer = {
      sourcePort: port,
      destinationPort: sourcePort,
      flags: Flag.Syn | Flag.Ack,
      acknowledged: sequence + 1,
    };
    network.segment(time + victim.delay, victim, from.isLocal ? from : network.gateway.posingAs(from.ip), answer);
  });
  return { protocol: 'tcp', to: victim, port };
}

const strangers = ({ network }: Stage, count: number): Host[] => range(count).map(() => network.stranger());

function reflect(stage: Stage, port: number, answer: () => Buffer): Truth {
  const { network, random, victim } = stage;
  const reflectors = strangers(stage, 400);
  atRate(stage, 500, (time) =>
    network.datagram(time, random.pick(reflectors), victim, port, random.highPort(), answer()),
  );
  return { protocol: 'udp', to: victim, crowd: true };
}

function holdConnections(stage: Stage, port: number, hold: (connection: Connection, index: number) => void): Truth {
  const { network, attacker, victim, start } = stage;
  for (const index of range(400))
    network.at(start + index * 0.02, (time) => hold(new Connection(network, time, attacker, victim, port), index));
  return { protocol: 'tcp', to: victim, port };
}

export const FLOODS = {
  'syn-flood': {
    kind: 'syn-flood',
    by: 'intruder',
    against: 'server',
    seconds: 10,
    plant: (stage) => synFlood(stage, 800, () => stage.attacker),
  },
  'forged-syn-flood': {
    kind: 'syn-flood',
    by: 'camera',
    against: 'server',
    seconds: 10,
    plant: (stage) => ({
      ...synFlood(stage, 600, () => stage.attacker.posingAs(stage.network.strangeAddress())),
      crowd: true,
    }),
  },
  'distributed-syn-flood': {
    kind: 'syn-flood',
    by: 'outsider',
    against: 'server',
    seconds: 10,
    plant(stage) {
      const bots = strangers(stage, 600);
      return { ...synFlood(stage, 800, () => stage.random.pick(bots)), crowd: true };
    },
  },
  'mirai-ack-flood': {
    kind: 'tcp-flood',
    by: 'camera',
    against: 'outsider',
    seconds: 10,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      atRate(stage, 700, (time) => {
        const numbers = { sequence: random.integer(0, 2 ** 31), acknowledged: random.integer(1, 2 ** 31) };
        network.segment(time, attacker, victim, {
          ...numbers,
          sourcePort: random.integer(1024, 65535),
          destinationPort: 7001,
          flags: Flag.Ack,
          payload: random.noise(MIRAI_PAYLOAD),
        });
      });
      return { protocol: 'tcp', to: victim };
    },
  },
  'mirai-udp-flood': {
    kind: 'udp-flood',
    by: 'camera',
    against: 'outsider',
    seconds: 10,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      const port = attacker.nextPort();
      atRate(stage, 1000, (time) =>
        network.datagram(time, attacker, victim, port, 8899, opaque(random, MIRAI_PAYLOAD)),
      );
      return { protocol: 'udp', to: victim };
    },
  },
  'distributed-udp-flood': {
    kind: 'udp-flood',
    by: 'outsider',
    against: 'server',
    seconds: 10,
    plant(stage) {
      const { network, random, victim } = stage;
      const bots = strangers(stage, 300);
      atRate(stage, 800, (time) => {
        if (random.chance(0.01))
          network.unreachable(time, random.pick(bots), victim, random.highPort(), random.highPort(), zeros(256));
        else network.datagram(time, random.pick(bots), victim, random.highPort(), random.highPort(), zeros(256));
      });
      return { protocol: 'udp', to: victim, crowd: true };
    },
  },
  'mirai-http-flood': {
    kind: 'http-flood',
    by: 'camera',
    against: 'outsider',
    seconds: 20,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      atRate(stage, 25, (time) => {
        const connection = new Connection(network, time, attacker, victim, 80);
        for (let left = 4; left > 0; left--) {
          connection
            .ask(httpRequest('GET /', victim.name, ['Connection: keep-alive']))
            .reply(httpResponse(random.chance(0.7) ? '200 OK' : '503 Service Unavailable'));
        }
        connection.reset();
      });
      return { protocol: 'tcp', to: victim, port: 80 };
    },
  },
  'icmp-flood': {
    kind: 'icmp-flood',
    by: 'intruder',
    against: 'server',
    seconds: 10,
    plant(stage) {
      let sequence = 0;
      atRate(stage, 500, (time) => stage.network.ping(time, stage.attacker, stage.victim, echoBody(++sequence)));
      return { protocol: 'icmp', to: stage.victim };
    },
  },
  'arp-flood': {
    kind: 'arp-flood',
    by: 'intruder',
    against: 'gateway',
    seconds: 10,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      atRate(stage, 600, (time) => {
        network.askArp(time, attacker, victim.ip);
        if (random.chance(0.3)) network.emit(time + victim.delay, arp(Arp.Reply, victim, attacker));
      });
      return { protocol: 'arp', victims: [victim.address] };
    },
  },
  'mqtt-flood': {
    kind: 'mqtt-flood',
    by: 'intruder',
    against: 'broker',
    seconds: 15,
    plant(stage) {
      const { network, random, attacker, victim, start } = stage;
      const clients = range(10).map((index) =>
        new Connection(network, start, attacker, victim, 1883)
          .ask(mqttConnect(`load-${index}`, 'known'))
          .reply(mqttConnectAck(true)),
      );
      atRate(stage, 400, (time) =>
        random
          .pick(clients)
          .at(time)
          .send(mqttPublish('load/data', random.noise(200))),
      );
      return { protocol: 'tcp', to: victim, port: 1883 };
    },
  },
  'dns-reflection': {
    kind: 'reflection',
    by: 'outsider',
    against: 'server',
    seconds: 10,
    plant(stage) {
      const records = range(5).map(() => sized8(stage.random.text(250)));
      return reflect(stage, 53, () =>
        dnsAnswer(dnsQuery(stage.random.integer(0, 65535), 'large-zone.example', Dns.Any), Dns.Txt, records),
      );
    },
  },
  'ntp-reflection': {
    kind: 'reflection',
    by: 'outsider',
    against: 'server',
    seconds: 10,
    // The answer to "monlist": six entries of 72 bytes.
    plant: (stage) => reflect(stage, 123, () => join(hex('d700032a 0006 0048'), zeros(432))),
  },
  slowloris: {
    kind: 'connection-exhaustion',
    by: 'intruder',
    against: 'server',
    seconds: 120,
    plant: (stage) =>
      holdConnections(stage, 80, (connection, index) => {
        connection.send(`GET /?${index} HTTP/1.1\r\nUser-Agent: Mozilla/5.0\r\n`);
        while (connection.time + 15 < stage.end) connection.wait(15).send(`X-a: ${stage.random.integer(1, 5000)}\r\n`);
      }),
  },
  'slow-mqtt': {
    kind: 'connection-exhaustion',
    by: 'intruder',
    against: 'broker',
    seconds: 120,
    plant: (stage) =>
      holdConnections(stage, 1883, (connection, index) =>
        connection.ask(mqttConnect(`idle-${index}`, 'known', 65535)).reply(mqttConnectAck(true)),
      ),
  },
} satisfies Record<string, Attack>;
