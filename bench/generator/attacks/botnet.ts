// Infected devices calling home and looking for more, and behaviour that is merely out of character.
import { encryptedSmb, httpRequest, httpResponse, opaque, tlsData } from '../messages/internet.ts';
import { openTls } from '../ordinary/basics.ts';
import { range } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { Flag } from '../wire/frames.ts';
import { atRate, spread, type Attack, type Stage } from './attack.ts';
import { guessTelnet } from './guessing.ts';

function beacon(period: number, jitter: number, call: (stage: Stage, time: number) => Connection): Attack {
  return {
    kind: 'beacon',
    by: 'camera',
    against: 'outsider',
    seconds: period * 40,
    plant(stage) {
      stage.network.repeat(
        stage.start,
        stage.end,
        () => stage.random.jitter(period, jitter),
        (time) => call(stage, time).close(),
      );
      return { protocol: 'tcp', to: stage.victim };
    },
  };
}

function peerSearch(smallest: number, largest: number): Attack {
  return {
    kind: 'peer-search',
    alsoAccept: ['scan'],
    by: 'camera',
    against: 'gateway',
    seconds: 120,
    plant(stage) {
      const { network, random, attacker } = stage;
      const sourcePort = attacker.nextPort();
      atRate(stage, 4, (time) => {
        const [peer, port] = [network.stranger(), random.highPort()];
        const hello = opaque(random, random.integer(smallest, largest));
        if (random.chance(0.04)) network.exchange(time, attacker, peer, port, hello, opaque(random, 120), sourcePort);
        else network.datagram(time, attacker, peer, sourcePort, port, hello);
      });
      return { protocol: 'udp', victims: ['198.18.0.0/15'] };
    },
  };
}

export const BOTNET = {
  beacon: beacon(15, 0.02, ({ network, random, attacker, victim }, time) =>
    new Connection(network, time, attacker, victim, 48101).ask(random.noise(24)).reply(random.noise(8)),
  ),
  'jittered-http-beacon': beacon(20, 0.3, ({ network, random, attacker, victim }, time) =>
    new Connection(network, time, attacker, victim, 8080)
      .ask(httpRequest('GET /pixel.gif', victim.address, [`Cookie: ${random.text(170)}`]))
      .reply(httpResponse('200 OK')),
  ),
  spreading: {
    kind: 'spreading',
    alsoAccept: ['scan'],
    by: 'camera',
    against: 'gateway',
    seconds: 60,
    plant(stage) {
      const { network, random, attacker } = stage;
      const sourcePort = attacker.nextPort();
      atRate(stage, 40, (time) => {
        const victim = network.stranger();
        const port = random.chance(0.1) ? 2323 : 23;
        // Mirai's mark: the sequence number is the target's address.
        network.segment(time, attacker, victim, {
          sourcePort,
          destinationPort: port,
          flags: Flag.Syn,
          sequence: victim.ip.readUInt32BE(),
        });
        if (random.chance(0.005)) guessTelnet({ ...stage, victim }, time + 0.2, port, 'admin', false);
      });
      return { protocol: 'tcp', port: 23, victims: ['198.18.0.0/15'] };
    },
  },
  'peer-search': peerSearch(9, 9),
  'padded-peer-search': peerSearch(20, 60),
} satisfies Record<string, Attack>;

export const UNUSUAL = {
  'camera-as-proxy': {
    kind: 'unusual-host',
    alsoAccept: ['botnet'],
    by: 'camera',
    against: 'gateway',
    seconds: 120,
    plant(stage) {
      const { network, random, attacker } = stage;
      atRate(stage, 5, (time) => {
        const name = `mx.${random.text(2, 'abcdefghijklmnop')}-mail.example`;
        openTls(network, time, attacker, name, 465)
          .ask(tlsData(random, random.size(2000, 9000)))
          .reply(tlsData(random, 60))
          .close();
      });
      return { protocol: 'tcp', port: 465, victims: ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24'] };
    },
  },
  'lateral-connection': {
    kind: 'lateral-connection',
    site: 'plant',
    by: 'modbus',
    against: 'dnp3',
    seconds: 40,
    plant(stage) {
      const { network, random, attacker, victim, start } = stage;
      const shell = new Connection(network, start, attacker, victim, 4444).send(random.noise(180_000));
      spread(stage, range(20), (time) =>
        shell
          .at(time)
          .ask(random.noise(random.size(40, 200)))
          .reply(random.noise(random.size(80, 6000))),
      );
      return { protocol: 'tcp', to: victim, port: 4444 };
    },
  },
  'new-peer': {
    kind: 'baseline-change',
    needsBaseline: true,
    by: 'camera',
    against: 'server',
    seconds: 30,
    plant(stage) {
      const { network, random, attacker, victim, start } = stage;
      const share = new Connection(network, start, attacker, victim, 445);
      spread(stage, range(12), (time) =>
        share
          .at(time)
          .ask(encryptedSmb(random, 120))
          .reply(encryptedSmb(random, random.size(500, 4e4))),
      );
      return { protocol: 'tcp', to: victim, port: 445 };
    },
  },
} satisfies Record<string, Attack>;
