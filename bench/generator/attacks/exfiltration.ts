// Tunnels and uploads, after iodine, dnscat2 and ptunnel.
import { tlsData } from '../messages/internet.ts';
import { Dns, dnsAnswer, dnsQuery } from '../messages/names.ts';
import { openTls } from '../ordinary/basics.ts';
import type { Random } from '../random.ts';
import { join, range, sized8, u16 } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { atRate, type Attack, type Stage } from './attack.ts';

const BASE32 = 'abcdefghijklmnopqrstuvwxyz012345';
const HEX = '0123456789abcdef';

function dnsTunnel(
  type: number,
  rate: number,
  seconds: number,
  labels: (random: Random) => string[],
  answer: (random: Random) => Buffer,
): Attack {
  return {
    kind: 'dns-tunnel',
    by: 'camera',
    against: 'gateway',
    seconds,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      const port = attacker.nextPort();
      atRate(stage, rate, (time) => {
        const query = dnsQuery(
          random.integer(0, 65535),
          [...labels(random), 't', 'sync-status.example'].join('.'),
          type,
        );
        network.exchange(time, attacker, victim, 53, query, dnsAnswer(query, type, [answer(random)]), port);
      });
      return { protocol: 'udp', to: victim, port: 53 };
    },
  };
}

function upload(connect: (stage: Stage) => Connection): Attack {
  return {
    kind: 'bulk-upload',
    by: 'broker',
    against: 'outsider',
    seconds: 40,
    plant(stage) {
      const connection = connect(stage);
      atRate(stage, 4, (time) => connection.at(time).send(tlsData(stage.random, 250_000)));
      return { protocol: 'tcp', to: stage.victim };
    },
  };
}

export const EXFILTRATION = {
  'dns-tunnel': dnsTunnel(
    Dns.Txt,
    6,
    90,
    (random) => range(2).map(() => random.text(60, HEX)),
    (random) => sized8(random.text(18, HEX)),
  ),
  'dns-null-tunnel': dnsTunnel(
    Dns.Null,
    15,
    40,
    (random) => range(3).map(() => random.text(57, BASE32)),
    (random) => random.noise(random.size(2, 200)),
  ),
  'slow-dns-tunnel': dnsTunnel(
    Dns.A,
    0.2,
    900,
    (random) => [random.text(48, BASE32)],
    (random) => join(192, 0, 2, random.integer(1, 254)),
  ),
  'icmp-tunnel': {
    kind: 'icmp-tunnel',
    by: 'computer',
    against: 'outsider',
    seconds: 90,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      let sequence = 0;
      const carrying = (size: number): Buffer => join(u16(0x5eed), u16(sequence), random.noise(size));
      atRate(stage, 6, (time) => {
        sequence++;
        network.ping(time, attacker, victim, carrying(random.integer(80, 1050)), carrying(random.size(28, 300)));
      });
      return { protocol: 'icmp', to: victim };
    },
  },
  'bulk-upload': upload(
    ({ network, attacker, victim, start }) => new Connection(network, start, attacker, victim, 443),
  ),
  // In one capture, nothing tells this from a backup.
  'bulk-upload-by-name': {
    ...upload(({ network, attacker, victim, start }) => openTls(network, start, attacker, victim.name)),
    needsBaseline: true,
  },
} satisfies Record<string, Attack>;
