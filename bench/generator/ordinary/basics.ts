// What every device does: join the network, look up names, keep time, and open secure connections.
import {
  clientHello,
  ntp,
  serverHello,
  sshKeyExchange,
  sshPacket,
  sshString,
  ssdpNotify,
  tlsData,
} from '../messages/internet.ts';
import {
  Dhcp,
  dhcpReply,
  dhcpRequest,
  Dns,
  dnsAnswer,
  dnsQuery,
  mdnsAnnouncement,
  netbiosRegistration,
  NO_SUCH_NAME,
} from '../messages/names.ts';
import { routerAdvertisement } from '../messages/neighbours.ts';
import { join, range, u16, zeros } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { BROADCAST_MAC, group, Host, parseIp } from '../wire/host.ts';
import { IPV6_PREFIX, type Network } from '../wire/network.ts';

export const EVERYONE = new Host('everyone', BROADCAST_MAC, parseIp('255.255.255.255'));
const MDNS = group('224.0.0.251');
const SSDP = group('239.255.255.250');
const DNS_CACHE_SECONDS = 300;
/** Devices join in the first seconds, and start their work after that. */
const JOINED = 3;

/** Runs `task` about every `period` seconds for the whole capture. */
export function every(network: Network, period: number, task: (time: number) => void, jitter = 0.02): void {
  const { random } = network;
  network.repeat(JOINED + random.between(0, Math.min(period, 60)), Infinity, () => random.jitter(period, jitter), task);
}

/** Runs `task` at random moments, as people do things. */
export function sometimes(network: Network, meanPause: number, task: (time: number) => void): void {
  const { random } = network;
  network.repeat(JOINED + random.pause(meanPause / 2), Infinity, () => 1 + random.pause(meanPause), task);
}

/** Like `every`, over one connection that stays open. */
export function keepUp(
  network: Network,
  period: number,
  open: (time: number) => Connection,
  task: (connection: Connection) => void,
): void {
  const { random } = network;
  network.at(JOINED + random.between(0, 8), (start) => {
    const connection = open(start);
    network.repeat(
      connection.time + 0.1,
      Infinity,
      () => random.jitter(period, 0.01),
      (time) => task(connection.at(time)),
    );
  });
}

/** Returns the transaction's id. */
export function lease(
  network: Network,
  time: number,
  host: Host,
  vendorClass: string,
  server = network.gateway,
): number {
  const id = network.random.integer(1, 2 ** 31);
  const unconfigured = host.posingAs(zeros(4));
  network.datagram(time, unconfigured, EVERYONE, 68, 67, dhcpRequest(Dhcp.Discover, id, host, vendorClass));
  offerLease(network, time + 0.004, Dhcp.Offer, id, host, server);
  network.datagram(time + 0.03, unconfigured, EVERYONE, 68, 67, dhcpRequest(Dhcp.Request, id, host, vendorClass));
  offerLease(network, time + 0.035, Dhcp.Ack, id, host, server);
  network.askArp(time + 0.1, host, host.ip);
  return id;
}

export function offerLease(network: Network, time: number, type: number, id: number, client: Host, server: Host): void {
  network.datagram(time, server, EVERYONE, 67, 68, dhcpReply(type, id, client, server, network.bits));
}

export function joinNetwork(network: Network, host: Host, vendorClass = 'udhcp 1.31.1'): Host {
  lease(network, network.random.between(0.01, JOINED - 0.5), host, vendorClass);
  return host;
}

/** `record` is the answer, or null if there is no such name. Returns when it has come. */
export function askResolver(
  network: Network,
  time: number,
  client: Host,
  name: string,
  type: number,
  record: Buffer | null,
): number {
  const query = dnsQuery(network.random.integer(0, 65535), name, type);
  const answer = record ? dnsAnswer(query, type, [record]) : dnsAnswer(query, type, [], NO_SUCH_NAME);
  if (!network.recurse) return network.exchange(time, client, network.resolver, 53, query, answer);
  const port = client.nextPort();
  const known = network.recurse(time + 0.001, name, query, answer);
  network.talkers.add(client);
  network.datagram(time, client, network.resolver, port, 53, query);
  network.datagram(known, network.resolver, client, 53, port, answer);
  return known + 0.001;
}

/** Asks for a server's address, unless the client still knows it. Returns when it does. */
export function lookUp(network: Network, time: number, client: Host, server: Host): number {
  if ((client.cache.get(server.name) ?? -Infinity) > time) return time;
  client.cache.set(server.name, time + DNS_CACHE_SECONDS);
  const ask = (at: number, type: number, { ip }: Host): number =>
    askResolver(network, at, client, server.name, type, ip);
  const answered = ask(time, Dns.A, server);
  return client.v6 && server.v6 ? ask(answered, Dns.Aaaa, server.v6) : answered;
}

export function connectTo(network: Network, time: number, client: Host, name: string, port: number): Connection {
  const server = network.remote(name);
  const known = lookUp(network, time, client, server);
  if (client.v6 && server.v6 && network.random.chance(network.ipv6Share)) {
    return new Connection(network, known, client.v6, server.v6, port);
  }
  return new Connection(network, known, client, server, port);
}

export function openTls(network: Network, time: number, client: Host, name: string, port = 443): Connection {
  const { random } = network;
  return connectTo(network, time, client, name, port)
    .ask(clientHello(random, name))
    .reply(serverHello(random))
    .send(tlsData(random, 53));
}

/** Up to the point where the client may try a password. */
export function openSsh(
  network: Network,
  time: number,
  client: Host,
  server: Host,
  software = 'OpenSSH_9.6',
): Connection {
  const { random } = network;
  const ed25519 = (size: number): Buffer => sshString(sshString('ssh-ed25519'), sshString(random.noise(size)));
  return new Connection(network, time, client, server, 22)
    .send(`SSH-2.0-${software}\r\n`)
    .reply('SSH-2.0-OpenSSH_8.4p1\r\n')
    .ask(sshKeyExchange(random))
    .reply(sshKeyExchange(random))
    .ask(sshPacket(30, sshString(random.noise(32))))
    .reply(join(sshPacket(31, ed25519(32), sshString(random.noise(32)), ed25519(64)), sshPacket(21)))
    .send(sshPacket(21))
    .ask(random.noise(64))
    .reply(random.noise(64));
}

export function keepTime(network: Network, host: Host): void {
  const { random } = network;
  const server = network.remote(`${random.integer(0, 2)}.time.example`);
  every(network, random.pick([64, 128, 256]), (time) => {
    network.exchange(
      lookUp(network, time, host, server),
      host,
      server,
      123,
      ntp(random, false),
      ntp(random, true),
      123,
    );
  });
}

export function announceService(network: Network, host: Host, service: string): void {
  every(network, 120, (time) => network.datagram(time, host, MDNS, 5353, 5353, mdnsAnnouncement(host, service)));
}

export function announceUpnp(network: Network, host: Host, server: string, deviceType: string): void {
  every(network, 180, (time) => network.datagram(time, host, SSDP, 1900, 1900, ssdpNotify(server, deviceType)));
}

export function registerNetbios(network: Network, host: Host): void {
  every(network, 900, (time) => {
    const message = netbiosRegistration(network.random.integer(0, 65535), host);
    for (const repeat of range(3)) network.datagram(time + repeat * 0.75, host, network.broadcast, 137, 137, message);
  });
}

export function advertiseRouter(network: Network): void {
  every(network, 200, (time) => network.emit(time, routerAdvertisement(network.gateway, IPV6_PREFIX)), 0.3);
}

export const echoBody = (sequence: number, size = 56): Buffer =>
  join(u16(1), u16(sequence), Buffer.alloc(size, 'abcdefghijklmnopqrstuvw'));

export function watchByPing(network: Network, host: Host, target: Host, period: number): void {
  let sequence = 0;
  every(network, period, (time) => network.ping(time, host, target, echoBody(++sequence)));
}
