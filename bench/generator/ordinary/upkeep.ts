// What keeps a larger network running. It reaches every host, on a timer, much as a scanner or a guesser would.
import { httpRequest, httpResponse, snmp } from '../messages/internet.ts';
import { range } from '../wire/bytes.ts';
import { Connection, SYN_OPTIONS } from '../wire/connection.ts';
import { Flag } from '../wire/frames.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import { echoBody, every, openSsh } from './basics.ts';

/** Each round, it pings every host, connects to each one's first port, and reads counters. */
export function monitor(network: Network, station: Host, watched: Host[]): void {
  const { random } = network;
  let round = 0;
  every(network, random.pick([30, 60]), (start) => {
    round++;
    watched.forEach((host, index) => {
      const time = start + index / 40;
      network.ping(time, station, host, echoBody(round));
      new Connection(network, time + 1, station, host, host.openPorts[0]).close();
      if (!host.openPorts.includes(22)) return;
      for (const counter of range(6))
        network.exchange(time + 2 + counter / 100, station, host, 161, snmp(counter, null), snmp(counter, round));
      new Connection(network, time + 3, station, host, 9100)
        .ask(httpRequest('GET /metrics', host.address))
        .reply(httpResponse('200 OK', 'up 1\n'.repeat(300)))
        .close();
    });
  });
}

/** A script that logs in with a key, runs one command and leaves. */
export function checkBySsh(network: Network, host: Host, server: Host): void {
  const { random } = network;
  every(network, 30, (time) => {
    const connection = openSsh(network, time, host, server).ask(random.noise(580)).reply(random.noise(48));
    connection.ask(random.noise(112)).reply(random.noise(628)).ask(random.noise(136));
    connection
      .wait(random.between(1.5, 2.5))
      .reply(random.noise(random.integer(200, 400)))
      .close();
  });
}

/** Windows' Delivery Optimization: a computer asks others for pieces of an update, and most are asleep or firewalled. */
export function shareUpdates(network: Network, host: Host, peers: Host[]): void {
  const { random } = network;
  every(network, 600, (start) => {
    random.shuffled(peers.filter((peer) => peer !== host)).forEach((peer, index) => {
      const time = start + index * 2;
      if (random.chance(0.2)) {
        return void new Connection(network, time, host, peer, 7680)
          .ask(random.noise(75))
          .reply(random.noise(random.size(75, 5e4)))
          .close();
      }
      const syn = { sourcePort: host.nextPort(), destinationPort: 7680, flags: Flag.Syn, options: SYN_OPTIONS };
      for (const retry of range(3)) network.segment(time + 2 ** retry - 1, host, peer, syn);
    });
  });
}

export function sendSyslog(network: Network, host: Host, collector: Host): void {
  const { random } = network;
  const port = host.nextPort();
  network.repeat(
    4,
    Infinity,
    () => random.pause(3),
    (time) =>
      network.datagram(
        time,
        host,
        collector,
        port,
        514,
        Buffer.from(`<30>${host.name} ${random.text(random.integer(20, 120))}`),
      ),
  );
}
