import ipaddr from 'ipaddr.js';
import { hex, join } from './bytes.ts';

export const parseIp = (text: string): Buffer => Buffer.from(ipaddr.parse(text).toByteArray());
export const formatIp = (ip: Buffer): string => ipaddr.fromByteArray([...ip]).toString();
export const formatMac = (mac: Buffer): string => mac.toString('hex').replace(/..(?!$)/g, '$&:');

export const BROADCAST_MAC = hex('ff:ff:ff:ff:ff:ff');

/** One address of a machine, as the capture point sees it: an outside host has the gateway's MAC. */
export class Host {
  name: string;
  mac: Buffer;
  ip: Buffer;
  /** Whether it answers ARP or neighbour solicitations. */
  isLocal = false;
  ttl = 64;
  /** Seconds that it takes to answer. */
  delay = 0.0004;
  openPorts: number[] = [];
  /** The same machine's IPv6 address, if it has one. */
  v6: Host | null = null;
  ipId = 0;
  lastPort = 49152;
  /** When what it has learnt by ARP, NDP or DNS expires. */
  readonly cache = new Map<Host | string, number>();

  constructor(name: string, mac: Buffer, ip: Buffer) {
    this.name = name;
    this.mac = mac;
    this.ip = ip;
  }

  get address(): string {
    return formatIp(this.ip);
  }

  nextPort(): number {
    this.lastPort = this.lastPort >= 60999 ? 49152 : this.lastPort + 1;
    return this.lastPort;
  }

  /** This machine's card sending under another address. */
  posingAs(ip: Buffer): Host {
    const forged = new Host(this.name, this.mac, ip);
    forged.ttl = this.ttl;
    forged.ipId = this.ipId++;
    return forged;
  }

  linkLocal(): Host {
    const { mac } = this;
    return this.posingAs(join(hex('fe80 0000 0000 0000'), mac[0] ^ 2, mac.subarray(1, 3), 0xff, 0xfe, mac.subarray(3)));
  }
}

/** A multicast address. */
export function group(address: string): Host {
  const ip = parseIp(address);
  const mac =
    ip.length === 4 ? join(hex('01:00:5e'), ip[1] & 127, ip.subarray(2)) : join(hex('33:33'), ip.subarray(12));
  return new Host(address, mac, ip);
}
