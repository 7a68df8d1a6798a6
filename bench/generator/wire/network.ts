import { neighbourAdvertisement, neighbourSolicitation } from '../messages/neighbours.ts';
import type { Random } from '../random.ts';
import { hex, join, u16, u32, zeros } from './bytes.ts';
import { arp, Arp, ETHERNET_HEADER, icmp, tcp, udp, type Segment } from './frames.ts';
import { BROADCAST_MAC, Host, parseIp } from './host.ts';
import { Timeline } from './timeline.ts';

const NEIGHBOUR_CACHE_SECONDS = 240;
const DOCUMENTATION_RANGES = ['192.0.2', '198.51.100', '203.0.113'];
/** 198.18.0.0/15 is set aside for benchmarks, and never routed. */
const BENCHMARK_RANGE = 0xc6120000;
export const IPV6_PREFIX = hex('2001 0db8 0010 0001');

export interface Plan {
  /** The network's own address, such as 192.168.1.0. */
  subnet: string;
  bits: 16 | 24;
  gatewayOui: string;
}

/** While it lasts, IPv4 between two cards goes through a third. */
interface Detour {
  between: [Buffer, Buffer];
  through: Buffer;
  start: number;
  end: number;
}

/** One local network as a mirror port sees it. Times are seconds from the start of the capture. */
export class Network extends Timeline {
  readonly random: Random;
  readonly bits: number;
  readonly gateway: Host;
  readonly broadcast: Host;
  /** Whom hosts ask for names. */
  resolver: Host;
  /** What the resolver does before it can answer, if the capture shows that. Returns when it can. */
  recurse?: (time: number, name: string, query: Buffer, answer: Buffer) => number;
  readonly hosts: Host[] = [];
  /** The local hosts that have started a conversation. */
  readonly talkers = new Set<Host>();
  /** The share of outside connections that use IPv6, where the client has it. */
  ipv6Share = 0.3;
  readonly detours: Detour[] = [];
  private readonly base: number;
  private readonly remotes = new Map<string, Host>();
  private lastNumber = 0;

  constructor(random: Random, { subnet, bits, gatewayOui }: Plan) {
    super();
    this.random = random;
    this.bits = bits;
    this.base = parseIp(subnet).readUInt32BE();
    this.broadcast = new Host('broadcast', BROADCAST_MAC, this.localAddress(2 ** (32 - bits) - 1));
    this.gateway = this.resolver = this.addHost('gateway', gatewayOui, [53, 80, 443]);
    this.addIpv6(this.gateway);
    this.lastNumber = 9;
  }

  localAddress(number: number): Buffer {
    return u32(this.base + number);
  }

  addHost(name: string, oui: string, openPorts: number[] = []): Host {
    this.lastNumber += this.lastNumber === 0 ? 1 : this.random.integer(1, 3);
    const host = new Host(name, join(hex(oui), this.random.bytes(3)), this.localAddress(this.lastNumber));
    host.isLocal = true;
    host.openPorts = openPorts;
    host.delay = this.random.between(0.0003, 0.003);
    host.ipId = this.random.integer(0, 65535);
    host.lastPort = this.random.integer(49152, 60000);
    this.hosts.push(host);
    return host;
  }

  addIpv6(host: Host): Host {
    host.v6 = host.posingAs(join(IPV6_PREFIX, this.random.bytes(8)));
    host.v6.isLocal = true;
    return host.v6;
  }

  /** The outside server of this name: always the same one. */
  remote(name: string): Host {
    let host = this.remotes.get(name);
    if (!host) {
      const index = this.remotes.size;
      const documented = `${DOCUMENTATION_RANGES[index % 3]}.${1 + ((Math.floor(index / 3) * 37 + 20) % 251)}`;
      host = this.stranger(index < 3 * 251 ? parseIp(documented) : undefined);
      host.name = name;
      host.v6 = host.posingAs(join(hex('2001 0db8'), u16(0x8000 | index), zeros(8), u16(index + 1)));
      host.v6.delay = host.delay;
      this.remotes.set(name, host);
    }
    return host;
  }

  strangeAddress(): Buffer {
    return u32(BENCHMARK_RANGE + this.random.integer(0, 511) * 256 + this.random.integer(1, 254));
  }

  /** An outside host without a name. */
  stranger(ip = this.strangeAddress()): Host {
    const host = this.gateway.posingAs(ip);
    host.ttl = this.random.integer(44, 58);
    host.delay = this.random.between(0.008, 0.06);
    return host;
  }

  madeUpHost(): Host {
    const mac = this.random.bytes(6);
    mac[0] &= ~1;
    return new Host(this.random.text(8), mac, this.strangeAddress());
  }

  /** Sends a frame made for `from` and `to`, after ARP or NDP if the sender needs it. */
  send(time: number, from: Host, to: Host, frame: Buffer): void {
    if (from.isLocal && !(to.mac[0] & 1)) {
      const { gateway } = this;
      const neighbour = to.isLocal ? to : from.ip.length === 4 ? gateway : gateway.v6!;
      if (neighbour !== from && (from.cache.get(neighbour) ?? -Infinity) < time)
        this.resolve(time - 0.002, from, neighbour);
    }
    const detour = this.detours.find(
      ({ between, start, end }) =>
        time >= start && time < end && between.includes(from.mac) && between.includes(to.mac),
    );
    if (!detour || from.ip.length !== 4) return this.emit(time, frame);
    this.emit(time, join(detour.through, frame.subarray(6)));
    this.emit(time + 0.0001, join(to.mac, detour.through, frame.subarray(12)));
  }

  askArp(time: number, from: Host, ip: Buffer): void {
    this.emit(time, arp(Arp.Request, from, this.broadcast.posingAs(ip), zeros(6)));
  }

  resolve(time: number, from: Host, neighbour: Host): void {
    const expiry = time + this.random.jitter(NEIGHBOUR_CACHE_SECONDS, 0.5);
    from.cache.set(neighbour, expiry);
    neighbour.cache.set(from, expiry);
    if (from.ip.length === 4) {
      this.askArp(time, from, neighbour.ip);
      this.emit(time + 0.0005, arp(Arp.Reply, neighbour, from));
    } else {
      this.emit(time, neighbourSolicitation(from, neighbour));
      this.emit(time + 0.0005, neighbourAdvertisement(neighbour, from, neighbour === this.gateway.v6));
    }
  }

  segment(time: number, from: Host, to: Host, segment: Segment): void {
    this.send(time, from, to, tcp(from, to, segment));
  }

  datagram(time: number, from: Host, to: Host, sourcePort: number, destinationPort: number, payload: Buffer): void {
    this.send(time, from, to, udp(from, to, sourcePort, destinationPort, payload));
  }

  /** A UDP request and its answer; returns when that has come. */
  exchange(
    time: number,
    client: Host,
    server: Host,
    port: number,
    request: Buffer,
    answer: Buffer,
    clientPort = client.nextPort(),
  ): number {
    const answered = time + this.random.jitter(server.delay, 0.2);
    this.talkers.add(client);
    this.datagram(time, client, server, clientPort, port, request);
    this.datagram(answered, server, client, port, clientPort, answer);
    return answered + 0.001;
  }

  /** An echo request, and its reply unless that is null. `body` starts with the identifier and sequence number. */
  ping(time: number, from: Host, to: Host, body: Buffer, reply: Buffer | null = body): void {
    this.send(time, from, to, icmp(from, to, 8, 0, body));
    if (reply) this.send(time + to.delay, to, from, icmp(to, from, 0, 0, reply));
  }

  /** A datagram to a closed port, and the ICMP error that it earns. */
  unreachable(time: number, from: Host, to: Host, sourcePort: number, port: number, payload: Buffer): void {
    const frame = udp(from, to, sourcePort, port, payload);
    this.send(time, from, to, frame);
    this.send(time + to.delay, to, from, icmp(to, from, 3, 3, join(zeros(4), frame.subarray(ETHERNET_HEADER, 562))));
  }
}
