// The tiers of a web service, and a proxy. Each passes on what many others ask, so it is as busy as all of them.
import { httpRequest, httpResponse, serverHello, clientHello, tlsData } from '../messages/internet.ts';
import { DIALOGUES } from '../messages/logins.ts';
import { Dns } from '../messages/names.ts';
import { range } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import { askResolver, connectTo, every, sometimes } from './basics.ts';
import { LOCAL_DOMAIN } from './name-service.ts';

const PAGE = httpResponse('200 OK', '<p>'.repeat(200));
const RUSH = { period: 900, seconds: 12, visitsASecond: 16 };

/** It keeps a pool of database connections, most of them idle, and caches no name. Returns its way of serving a page. */
function runApplication(network: Network, host: Host, database: Host, metrics: Host): (time: number) => void {
  const { random } = network;
  const pool: Connection[] = [];
  network.at(3, (time) => {
    for (const index of range(random.integer(30, 130))) {
      const connection = new Connection(network, time + index / 200, host, database, 5432);
      for (const [request, answer] of DIALOGUES[5432](true)) connection.ask(request!).reply(answer);
      pool.push(connection);
    }
  });
  return (time) => {
    askResolver(network, time, host, `${database.name}.${LOCAL_DOMAIN}`, Dns.A, database.ip);
    pool[random.integer(0, 4)]
      .at(time)
      .ask(random.noise(90))
      .reply(random.noise(random.size(60, 1400)));
    network.datagram(time + 0.004, host, metrics, host.nextPort(), 8125, Buffer.from(`page:${random.size(1, 300)}|ms`));
  };
}

/** A load balancer that opens a connection to an application server for each request, and checks on them by connecting. */
export function addWebService(network: Network, metrics: Host): Host[] {
  const { random } = network;
  const balancer = network.addHost('balancer', 'f8:bc:12', [22, 443]);
  const database = network.addHost('database', 'f8:bc:12', [22, 5432]);
  const servers = range(random.integer(1, 2), 1).map((number) =>
    network.addHost(`app-${number}`, 'f8:bc:12', [22, 8080]),
  );
  const applications = servers.map((host) => ({ host, serve: runApplication(network, host, database, metrics) }));
  for (const host of servers) every(network, 2, (time) => new Connection(network, time, balancer, host, 8080).reset());

  function visit(time: number): void {
    const visitor = new Connection(network, time, network.stranger(), balancer, 443);
    visitor.ask(clientHello(random, `www.${LOCAL_DOMAIN}`)).reply(serverHello(random));
    for (let left = random.integer(2, 10); left > 0; left--) {
      const { host, serve } = random.pick(applications);
      const inner = new Connection(
        network,
        visitor.ask(tlsData(random, random.integer(300, 600))).time,
        balancer,
        host,
        8080,
      );
      serve(inner.ask(httpRequest(`GET /${random.text(random.integer(3, 30))}`, `www.${LOCAL_DOMAIN}`)).time);
      visitor.at(inner.reply(PAGE).close('server').time).reply(tlsData(random, PAGE.length));
    }
    visitor.wait(random.between(1, 10)).close();
  }
  network.repeat(5, Infinity, () => random.pause(3), visit);
  every(network, RUSH.period, (start) =>
    network.repeat(start + 2, start + 2 + RUSH.seconds, () => random.pause(1 / RUSH.visitsASecond), visit),
  );
  return [balancer, database, ...servers];
}

/** Its users' traffic leaves under its own address. */
export function addProxy(network: Network, name: string, users: Host[]): Host {
  const { random } = network;
  const host = network.addHost(name, 'f8:bc:12', [22, 3128]);
  for (const user of users) {
    sometimes(network, 90, (start) => {
      for (const index of range(random.integer(1, 5))) {
        const site = `www.site-${random.size(1, 3000)}.example`;
        const inner = new Connection(network, start + index / 5, user, host, 3128);
        const outer = connectTo(network, inner.ask(httpRequest(`CONNECT ${site}:443`, site)).time, host, site, 443);
        inner.at(outer.time).reply(httpResponse('200 Connection established'));
        for (const [request, answer] of [
          [clientHello(random, site), serverHello(random)],
          [tlsData(random, random.integer(200, 900)), tlsData(random, random.size(400, 1e4))],
        ]) {
          inner.at(outer.at(inner.ask(request).time).ask(request).reply(answer).time).reply(answer);
        }
        outer.at(inner.wait(random.between(1, 20)).close().time).close();
      }
    });
  }
  return host;
}
