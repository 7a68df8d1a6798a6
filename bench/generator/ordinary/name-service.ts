// A site's own resolver, and the servers that lean on it hardest.
import { DIALOGUES } from '../messages/logins.ts';
import { Dns } from '../messages/names.ts';
import { range, sized8 } from '../wire/bytes.ts';
import { Connection, SYN_OPTIONS } from '../wire/connection.ts';
import { Flag } from '../wire/frames.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import { askResolver, connectTo, sometimes } from './basics.ts';

export const LOCAL_DOMAIN = 'campus.example';
const CACHE_SECONDS = 300;
const BLOCK_LISTS = ['zen.listings.example', 'bl.reputation.example'];

/** It answers for the site's domain, and asks each other domain's own servers, of which a few are down. */
export function addResolver(network: Network, name: string): Host {
  const { random } = network;
  const host = (network.resolver = network.addHost(name, 'f8:bc:12', [22, 53]));
  const authorities = new Map<string, Host>();
  network.recurse = (start, asked, query, answer) => {
    if (asked.endsWith(LOCAL_DOMAIN) || (host.cache.get(asked) ?? -Infinity) > start) return start;
    host.cache.set(asked, start + CACHE_SECONDS);
    const domain = asked.split('.').slice(-2).join('.');
    const authority = authorities.get(domain) ?? network.stranger();
    authorities.set(domain, authority);
    const isRetried = random.chance(0.04);
    if (isRetried) network.datagram(start, host, network.stranger(), random.highPort(), 53, query);
    return network.exchange(start + (isRetried ? 0.4 : 0), host, authority, 53, query, answer, random.highPort());
  };
  return host;
}

function transferMail(network: Network, connection: Connection, bytes: number): number {
  const [[, greeting], [hello, offers]] = DIALOGUES[587](true);
  connection.reply(greeting).ask(hello!).reply(offers);
  for (const line of ['MAIL FROM:<a@a.example>', 'RCPT TO:<b@b.example>'])
    connection.ask(`${line}\r\n`).reply('250 OK\r\n');
  connection.ask('DATA\r\n').reply('354 Go on\r\n').ask(network.random.noise(bytes)).reply('250 Queued\r\n');
  return connection.ask('QUIT\r\n').reply('221 Bye\r\n').close('server').time;
}

/** It looks each sender up in block lists, so it asks for ever new names that do not exist. */
export function addMailRelay(network: Network, name: string, mailboxes: Host): Host {
  const { random } = network;
  const host = network.addHost(name, 'f8:bc:12', [22, 25]);
  const domain = (): string => `firm-${random.size(1, 5000)}.example`;
  network.repeat(
    4,
    Infinity,
    () => random.pause(1.2),
    (time) => {
      const sender = network.stranger();
      const connection = new Connection(network, time, sender, host, 25);
      const reversed = [...sender.ip].reverse().join('.');
      const isListed = random.chance(0.5);
      askResolver(network, connection.time, host, `${reversed}.in-addr.arpa`, Dns.Ptr, null);
      for (const list of BLOCK_LISTS)
        askResolver(
          network,
          connection.time,
          host,
          `${reversed}.${list}`,
          Dns.A,
          isListed ? Buffer.from([127, 0, 0, 2]) : null,
        );
      if (isListed) return void connection.wait(0.2).reply('554 Listed\r\n').close('server');
      const from = domain();
      for (const record of [from, `mail._domainkey.${from}`, `_dmarc.${from}`])
        askResolver(network, connection.time, host, record, Dns.Txt, random.chance(0.8) ? sized8('v=1') : null);
      const bytes = random.size(2000, 2e4);
      const received = transferMail(network, connection.wait(0.2), bytes);
      transferMail(network, new Connection(network, received, host, mailboxes, 25), bytes);
    },
  );
  sometimes(network, 4, (time) => {
    const server = `mx.${domain()}`;
    if (random.chance(0.85))
      return void transferMail(network, connectTo(network, time, host, server, 25), random.size(2000, 4e4));
    const down = network.remote(server);
    const known = askResolver(network, time, host, server, Dns.A, down.ip);
    const syn = { sourcePort: host.nextPort(), destinationPort: 25, flags: Flag.Syn, options: SYN_OPTIONS };
    for (const retry of range(4)) network.segment(known + 2 ** retry - 1, host, down, syn);
  });
  return host;
}
