// What people do with their computers, much of which resembles an attack from a distance.
import {
  basicAuthorization,
  encryptedSmb,
  httpRequest,
  httpResponse,
  rtp,
  snmp,
  stun,
  tlsData,
  wireGuardData,
} from '../messages/internet.ts';
import { Dns, dnsAnswer, dnsQuery, NO_SUCH_NAME } from '../messages/names.ts';
import { join, range, zeros } from '../wire/bytes.ts';
import { Connection, SYN_OPTIONS } from '../wire/connection.ts';
import { Flag } from '../wire/frames.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import {
  announceService,
  every,
  joinNetwork,
  keepUp,
  lookUp,
  openSsh,
  openTls,
  registerNetbios,
  sometimes,
} from './basics.ts';
import { keepCloudAlive } from './things.ts';

const SITES = [
  'news',
  'mail',
  'search',
  'maps',
  'shop',
  'weather',
  'wiki',
  'bank',
  'travel',
  'recipes',
  'forum',
  'docs',
];
const THIRD_PARTIES = ['fonts.typeface', 'js.scripts', 'pixel.metrics', 'ads.banners', 'img.pictures', 'api.comments'];

export function browse(network: Network, host: Host, meanPause: number): void {
  const { random } = network;
  sometimes(network, meanPause, (start) => {
    const site = random.pick(SITES);
    const others = random.shuffled(THIRD_PARTIES).slice(0, random.integer(0, 4));
    const names = [`www.${site}`, ...others, ...(random.chance(0.4) ? [`e${random.integer(100, 160)}.edge.cdn`] : [])];
    names.forEach((name, index) => {
      const connection = openTls(network, start + index * random.between(0.1, 0.3), host, `${name}.example`);
      for (let left = random.integer(1, 4); left > 0; left--) {
        connection.ask(tlsData(random, random.integer(200, 900))).reply(tlsData(random, random.size(400, 6e4)));
      }
      connection.wait(random.between(1, 20)).close(random.pick(['client', 'server']));
    });
    if (random.chance(0.1)) {
      const query = dnsQuery(random.integer(0, 65535), `${random.text(random.integer(7, 14))}.example`, Dns.A);
      network.exchange(start, host, network.gateway, 53, query, dnsAnswer(query, Dns.A, [], NO_SUCH_NAME));
    }
  });
}

export function addComputer(network: Network, name: string, meanPause = 40): Host {
  const host = joinNetwork(
    network,
    network.addHost(name, network.random.pick(['f8:bc:12', '3c:a9:f4']), [135, 139, 445]),
    'MSFT 5.0',
  );
  host.ttl = 128;
  network.addIpv6(host);
  registerNetbios(network, host);
  keepCloudAlive(network, host, 'notify.desktop.example');
  browse(network, host, meanPause);
  return host;
}

export function addPhone(network: Network, name: string, meanPause = 90): Host {
  const host = joinNetwork(network, network.addHost(name, 'f0:18:98'), 'dhcpcd-9.4');
  network.addIpv6(host);
  announceService(network, host, '_companion-link._tcp');
  keepCloudAlive(network, host, 'push.phones.example', 5223);
  browse(network, host, meanPause);
  return host;
}

export function addFileServer(network: Network, name: string): Host {
  const host = joinNetwork(network, network.addHost(name, '00:11:32', [21, 22, 80, 139, 443, 445]));
  network.addIpv6(host);
  registerNetbios(network, host);
  announceService(network, host, '_smb._tcp');
  return host;
}

export function addPrinter(network: Network, name: string, users: Host[]): Host {
  const { random } = network;
  const host = joinNetwork(network, network.addHost(name, '00:80:77', [80, 515, 631, 9100]));
  announceService(network, host, '_ipp._tcp');
  every(network, 60, (time) => {
    const id = random.integer(1, 1e6);
    network.exchange(time, users[0], host, 161, snmp(id, null), snmp(id, Math.round(time * 100)));
  });
  sometimes(network, 300, (time) => {
    new Connection(network, time, random.pick(users), host, 9100)
      .send(join('%PDF-1.7\n', random.noise(random.size(2e4, 3e5))))
      .close();
  });
  return host;
}

export function useFileShare(network: Network, host: Host, server: Host): void {
  const { random } = network;
  keepUp(
    network,
    random.between(20, 50),
    (time) => new Connection(network, time, host, server, 445),
    (connection) => {
      const sizes = random.shuffled([120, random.size(200, 9e4)]);
      connection.ask(encryptedSmb(random, sizes[0])).reply(encryptedSmb(random, sizes[1]));
    },
  );
}

export function backUp(network: Network, host: Host, server: Host): void {
  const { random } = network;
  every(network, 3600, (time) => {
    const connection = openSsh(network, time, host, server);
    for (let left = random.integer(40, 120); left > 0; left--)
      connection.ask(random.noise(32768)).reply(random.noise(48)).wait(0.1);
    connection.close();
  });
}

/** A browser is challenged first, and people mistype now and then. */
export function useAdminPage(network: Network, host: Host, device: Host): void {
  const { random } = network;
  const challenge = httpResponse('401 Unauthorized', '', ['WWW-Authenticate: Basic realm="admin"']);
  const request = (password: string): string =>
    httpRequest('GET /status', device.address, [basicAuthorization('admin', password)]);
  sometimes(network, 400, (time) => {
    const connection = new Connection(network, time, host, device, 80)
      .ask(httpRequest('GET /status', device.address))
      .reply(challenge);
    if (random.chance(0.3)) connection.wait(4).ask(request('mistyped')).reply(challenge);
    for (let left = random.integer(2, 8); left > 0; left--)
      connection.wait(2).ask(request('correct')).reply(httpResponse('200 OK', 'running'));
    connection.close();
  });
}

export function useVpn(network: Network, host: Host): void {
  const { random } = network;
  const server = network.remote('vpn.head-office.example');
  const port = host.nextPort();
  let counter = 0;
  sometimes(network, 2, (start) => {
    let time = lookUp(network, start, host, server);
    for (let left = random.size(1, 30); left > 0; left--) {
      const [sent, received] = random
        .shuffled([64, random.size(80, 1380)])
        .map((size) => wireGuardData(random, ++counter, size));
      network.exchange((time += 0.004), host, server, 51820, sent, received, port);
    }
  });
}

export function makeVideoCalls(network: Network, host: Host): void {
  const { random } = network;
  const relay = network.remote('media.meetings.example');
  every(network, 1800, (start) => {
    const port = host.nextPort();
    const transaction = random.bytes(12);
    const bound = network.exchange(
      lookUp(network, start, host, relay),
      host,
      relay,
      3478,
      stun(1, transaction),
      stun(0x101, transaction),
      port,
    );
    let sequence = 0;
    const picture = (): Buffer => rtp(random, sequence, random.integer(150, 1100));
    network.repeat(
      bound,
      bound + random.between(60, 200),
      () => random.jitter(0.025, 0.3),
      (time) => {
        sequence++;
        network.exchange(time, host, relay, 3478, picture(), picture(), port);
      },
    );
  });
}

/** BitTorrent: many peers, of which a good part never answer. */
export function shareFiles(network: Network, host: Host): void {
  const { random } = network;
  const id = random.bytes(20);
  const handshake = (): Buffer => join(19, 'BitTorrent protocol', zeros(8), id, random.noise(20));
  sometimes(network, 1, (time) => {
    const peer = network.stranger();
    const port = random.chance(0.3) ? 6881 : random.highPort();
    const query = join('d1:ad2:id20:', id, 'e1:q4:ping1:t2:aa1:y1:qe');
    if (random.chance(0.4)) return network.datagram(time, host, peer, 51413, port, query);
    const answered = network.exchange(
      time,
      host,
      peer,
      port,
      query,
      join('d1:rd2:id20:', random.noise(20), 'e1:t2:aa1:y1:re'),
      51413,
    );
    if (random.chance(0.15))
      new Connection(network, answered, host, peer, port).ask(handshake()).reply(handshake()).wait(5).close();
    else if (random.chance(0.2)) {
      const syn = { sourcePort: host.nextPort(), destinationPort: port, flags: Flag.Syn, options: SYN_OPTIONS };
      for (const retry of range(3)) network.segment(answered + 2 ** retry - 1, host, peer, syn);
    }
  });
}
