// Scans and sweeps, after Nmap and arp-scan.
import { httpRequest, httpResponse } from '../messages/internet.ts';
import { echoBody } from '../ordinary/basics.ts';
import { EMPTY, hex, range } from '../wire/bytes.ts';
import { Connection, SYN_OPTIONS } from '../wire/connection.ts';
import { Flag } from '../wire/frames.ts';
import { formatIp, type Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import { spread, type Attack, type Stage, type Truth } from './attack.ts';

const POPULAR_PORTS = [
  80, 23, 443, 21, 22, 25, 3389, 110, 445, 139, 143, 53, 135, 3306, 8080, 1723, 554, 1883, 2323, 5900,
];
const NMAP_SYN_OPTIONS = hex('020405b4');
const OS_PROBE_OPTIONS = hex('03030a01 02040109 080affffffff00000000 0402');
const XMAS = Flag.Fin | Flag.Psh | Flag.Urg;

/** One raw segment, and what RFC 9293 has the target answer. */
export function probe(
  network: Network,
  time: number,
  from: Host,
  to: Host,
  sourcePort: number,
  port: number,
  flags: number,
  options = flags === Flag.Syn ? NMAP_SYN_OPTIONS : EMPTY,
): void {
  const sequence = network.random.integer(1, 2 ** 31);
  const ports = { sourcePort, destinationPort: port };
  const back = { sourcePort: port, destinationPort: sourcePort, acknowledged: sequence + 1 };
  const answered = time + to.delay;
  network.segment(time, from, to, {
    ...ports,
    flags,
    sequence,
    acknowledged: flags & Flag.Ack ? sequence : 0,
    window: 1024,
    options,
  });
  if (flags & Flag.Rst) return;
  if (flags & Flag.Ack)
    network.segment(answered, to, from, { ...back, acknowledged: 0, sequence, flags: Flag.Rst, window: 0 });
  else if (!to.openPorts.includes(port))
    network.segment(answered, to, from, { ...back, flags: Flag.Rst | Flag.Ack, window: 0 });
  else if (flags & Flag.Syn) {
    network.segment(answered, to, from, { ...back, flags: Flag.Syn | Flag.Ack, options: NMAP_SYN_OPTIONS });
    network.segment(answered + from.delay, from, to, { ...ports, flags: Flag.Rst, sequence: sequence + 1, window: 0 });
  }
}

function portsToScan({ random }: Stage, count: number): number[] {
  const others = random.shuffled(range(10000, 1)).filter((port) => !POPULAR_PORTS.includes(port));
  return [...random.shuffled(POPULAR_PORTS), ...others].slice(0, count);
}

function rawScan(stage: Stage, flags: number, count: number): Truth {
  const { network, attacker, victim } = stage;
  const sourcePort = attacker.nextPort();
  spread(stage, portsToScan(stage, count), (time, port) =>
    probe(network, time, attacker, victim, sourcePort, port, flags),
  );
  return { protocol: 'tcp', to: victim };
}

const portScan = (flags: number, count: number, seconds: number): Attack => ({
  kind: 'port-scan',
  by: 'intruder',
  against: 'server',
  seconds,
  plant: (stage) => rawScan(stage, flags, count),
});

/** On its own network a sweep shows mostly as ARP: only the addresses that answer are probed. */
function sweepLocally(stage: Stage, visit: (time: number, host: Host) => void): string[] {
  const { network, attacker } = stage;
  spread(stage, range(254, 1), (time, number) => {
    const ip = network.localAddress(number);
    const host = network.hosts.find((candidate) => candidate.ip.equals(ip));
    if (host === attacker) return;
    if (!host) return network.askArp(time, attacker, ip);
    network.resolve(time, attacker, host);
    visit(time + 0.003, host);
  });
  return [`${formatIp(network.localAddress(0))}/24`];
}

/** Another network of the same site, behind the gateway, where one address in ten is in use. */
function sweepNextSubnet(
  stage: Stage,
  count: number,
  visit: (time: number, host: Host, isUp: boolean) => void,
): string[] {
  const { network, random } = stage;
  spread(stage, range(count, 257), (time, number) =>
    visit(time, network.gateway.posingAs(network.localAddress(number)), random.chance(0.1)),
  );
  return [`${formatIp(network.localAddress(256))}/24`];
}

function sweepPort(stage: Stage, port: number, count: number): Truth {
  const { network, attacker } = stage;
  const victims = sweepNextSubnet(stage, count, (time, host, isUp) => {
    if (isUp) probe(network, time, attacker, host, attacker.nextPort(), port, Flag.Syn);
    else
      network.segment(time, attacker, host, {
        sourcePort: attacker.nextPort(),
        destinationPort: port,
        flags: Flag.Syn,
        options: SYN_OPTIONS,
      });
  });
  return { protocol: 'tcp', port, victims };
}

/** Nmap's second-generation fingerprint: six SYNs, two pings, the ECN probe, T2 to T7, and a datagram. */
function fingerprint({ network, attacker, victim }: Stage, start: number): void {
  const [open, closed] = [victim.openPorts[0], 1];
  const probes = [
    ...range(6).map(() => [open, Flag.Syn]),
    [open, Flag.Syn | Flag.Ece | Flag.Cwr],
    [open, 0],
    [open, Flag.Syn | XMAS],
    [open, Flag.Ack],
    [closed, Flag.Syn],
    [closed, Flag.Ack],
    [closed, XMAS],
  ];
  probes.forEach(([port, flags], index) =>
    probe(network, start + index * 0.1, attacker, victim, attacker.nextPort(), port, flags, OS_PROBE_OPTIONS),
  );
  network.ping(start + 0.62, attacker, victim, echoBody(295, 120));
  network.ping(start + 0.65, attacker, victim, echoBody(296, 150));
  network.unreachable(start + 0.68, attacker, victim, attacker.nextPort(), 40125, Buffer.alloc(300, 'C'));
}

export const SCANS = {
  'syn-scan': portScan(Flag.Syn, 1000, 5),
  'ack-scan': portScan(Flag.Ack, 1000, 5),
  'fin-scan': portScan(Flag.Fin, 1000, 5),
  'null-scan': portScan(0, 1000, 5),
  'xmas-scan': portScan(XMAS, 1000, 5),
  // The pace of Nmap's "sneaky" timing.
  'slow-scan': portScan(Flag.Syn, 60, 1000),
  'ipv6-scan': {
    kind: 'port-scan',
    by: 'computer',
    against: 'server',
    seconds: 5,
    plant(stage) {
      const [attacker, victim] = [stage.attacker, stage.victim].map((host) => host.v6 ?? stage.network.addIpv6(host));
      victim.openPorts = stage.victim.openPorts;
      return rawScan({ ...stage, attacker, victim }, Flag.Syn, 1000);
    },
  },
  'connect-scan': {
    kind: 'port-scan',
    by: 'intruder',
    against: 'server',
    seconds: 5,
    plant(stage) {
      const { network, attacker, victim } = stage;
      spread(stage, portsToScan(stage, 1000), (time, port) => {
        if (victim.openPorts.includes(port)) new Connection(network, time, attacker, victim, port).reset();
        else probe(network, time, attacker, victim, attacker.nextPort(), port, Flag.Syn, SYN_OPTIONS);
      });
      return { protocol: 'tcp', to: victim };
    },
  },
  'udp-scan': {
    kind: 'port-scan',
    by: 'intruder',
    against: 'server',
    seconds: 60,
    plant(stage) {
      const { network, attacker, victim } = stage;
      const sourcePort = attacker.nextPort();
      // Linux sends about one ICMP error a second.
      spread(stage, portsToScan(stage, 200), (time, port, index) =>
        network[index % 4 ? 'datagram' : 'unreachable'](time, attacker, victim, sourcePort, port, EMPTY),
      );
      return { protocol: 'udp', to: victim };
    },
  },
  'host-sweep': {
    kind: 'host-sweep',
    by: 'intruder',
    against: 'gateway',
    seconds: 10,
    plant: (stage) => sweepPort(stage, 445, 254),
  },
  'slow-sweep': {
    kind: 'host-sweep',
    by: 'intruder',
    against: 'gateway',
    seconds: 900,
    plant: (stage) => sweepPort(stage, 22, 80),
  },
  'local-sweep': {
    kind: 'host-sweep',
    alsoAccept: ['botnet'],
    by: 'camera',
    against: 'gateway',
    seconds: 25,
    plant(stage) {
      const { network, attacker } = stage;
      const victims = sweepLocally(stage, (time, host) => {
        [23, 22, 80, 554].forEach((port, index) =>
          probe(network, time + index * 0.01, attacker, host, attacker.nextPort(), port, Flag.Syn),
        );
      });
      return { protocol: 'arp', victims };
    },
  },
  'ping-sweep': {
    kind: 'ping-sweep',
    by: 'intruder',
    against: 'gateway',
    seconds: 10,
    plant: (stage) => ({
      protocol: 'icmp',
      victims: sweepNextSubnet(stage, 254, (time, host, isUp) =>
        stage.network.ping(time, stage.attacker, host, echoBody(0, 0), isUp ? undefined : null),
      ),
    }),
  },
  'arp-sweep': {
    kind: 'arp-sweep',
    by: 'intruder',
    against: 'gateway',
    seconds: 3,
    plant: (stage) => ({ protocol: 'arp', victims: sweepLocally(stage, () => {}) }),
  },
  'os-probe': {
    kind: 'os-probe',
    by: 'intruder',
    against: 'server',
    seconds: 10,
    plant(stage) {
      spread(stage, range(2), (time) => fingerprint(stage, time));
      return { protocol: 'tcp', to: stage.victim };
    },
  },
  'web-scan': {
    kind: 'web-scan',
    by: 'intruder',
    against: 'server',
    seconds: 30,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      spread(stage, range(400), (time) =>
        new Connection(network, time, attacker, victim, 80)
          .ask(httpRequest(`GET /${random.text(random.integer(3, 12))}`, victim.address))
          .reply(httpResponse(random.chance(0.02) ? '200 OK' : '404 Not Found'))
          .close(),
      );
      return { protocol: 'tcp', to: victim, port: 80 };
    },
  },
} satisfies Record<string, Attack>;
