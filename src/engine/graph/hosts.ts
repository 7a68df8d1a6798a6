import { formatMac, isIpv4 } from '../decode/address.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { addRow, createTable, INITIAL_ROWS, type Table } from '../traffic/table.ts';
import { Statement, type Traffic } from '../traffic/traffic.ts';
import type { Cards } from './cards.ts';
import type { Gathering } from './crowds.ts';
import { groupRows, type Groups } from './groups.ts';
import type { LocalNetworks } from './local-networks.ts';
import { Scope } from './scope.ts';
import { siteOfAddress, siteOfMac, siteSuffix } from './sites.ts';

/** In the order of `HOST_KINDS`. */
export const HostKind = { Device: 0, Remote: 1, Crowd: 2, Range: 3, Group: 4 } as const;

interface HostColumns {
  kind: Uint8Array;
  /** Its main address, or 0 for a card without one. */
  address: Int32Array;
  /** Its own card, or 0. */
  mac: Int32Array;
}

export interface Hosts extends HostColumns {
  count: number;
  /** By address and by MAC, or -1. */
  ofAddress: Int32Array;
  ofMac: Int32Array;
  addresses: Groups;
  /** By host, for crowds and ranges. `sender` is the host that forged a crowd's addresses, or -1. */
  gatherings: Map<number, Gathering & { sender: number }>;
}

/** Makes a host for each device or address as it is first asked for, so that none exists without traffic. */
export class HostRegister {
  private readonly traffic: Traffic;
  private readonly scopes: Uint8Array;
  private readonly cards: Cards;
  private readonly networks: LocalNetworks;
  private readonly ofAddress: Int32Array;
  private readonly ofMac: Int32Array;
  private readonly gatherings: Hosts['gatherings'] = new Map();
  private readonly table: Table<HostColumns> = createTable({
    kind: new Uint8Array(INITIAL_ROWS),
    address: new Int32Array(INITIAL_ROWS),
    mac: new Int32Array(INITIAL_ROWS),
  });

  constructor(traffic: Traffic, scopes: Uint8Array, cards: Cards, networks: LocalNetworks) {
    this.traffic = traffic;
    this.scopes = scopes;
    this.cards = cards;
    this.networks = networks;
    this.ofAddress = new Int32Array(traffic.addresses.count).fill(-1);
    this.ofMac = new Int32Array(traffic.macs.count).fill(-1);
  }

  addGathering(gathering: Gathering): void {
    const host = this.add(gathering.kind === 'crowd' ? HostKind.Crowd : HostKind.Range, gathering.members[0], 0);
    for (const member of gathering.members) this.ofAddress[member] = host;
    this.gatherings.set(host, {
      ...gathering,
      sender: gathering.senderMac ? this.hostOfCard(gathering.senderMac) : -1,
    });
  }

  /** `mac` is the card that sent from the address, or 0; it tells who is behind 0.0.0.0. */
  hostOf(address: number, mac: number): number {
    const scope = this.scopes[address];
    if (scope === Scope.Unspecified && mac !== 0) return this.hostOfCard(mac);
    if (this.ofAddress[address] >= 0) return this.ofAddress[address];
    const owner = scope === Scope.Mac ? cardOfStandIn(this.traffic, address) : this.cards.ownerOf[address];
    if (owner > 0) return (this.ofAddress[address] = this.hostOfCard(owner));
    const isLocal = this.networks.isLocal[address];
    const kind =
      scope === Scope.Group || scope === Scope.Unspecified
        ? HostKind.Group
        : isLocal
          ? HostKind.Device
          : HostKind.Remote;
    return (this.ofAddress[address] = this.add(kind, address, 0));
  }

  /** For packets that can bear any sender address: a false one is put down to the card. */
  claimant(address: number, mac: number): number {
    const { bindings, bindingOf } = this.cards;
    const isTrue = mac === 0 || (bindingOf[address] >= 0 && bindings.mac[bindingOf[address]] === mac);
    if (isTrue || this.gatherings.has(this.ofAddress[address])) return this.hostOf(address, mac);
    this.hostOf(address, mac);
    return this.hostOfCard(mac);
  }

  finish(): Hosts {
    this.addCardsThatSpeak();
    const { table, ofAddress, ofMac, cards, traffic } = this;
    for (let address = 1; address < ofAddress.length; address++) {
      const host = ofMac[cards.ownerOf[address]];
      if (host < 0) continue;
      ofAddress[address] = host;
      if (table.address[host] === 0 || this.prominence(address) > this.prominence(table.address[host]))
        table.address[host] = address;
    }
    const addresses = groupRows(ofAddress, traffic.addresses.count, table.count);
    const { count, kind, address, mac } = table;
    return { count, kind, address, mac, ofAddress, ofMac, addresses, gatherings: this.gatherings };
  }

  /** A card that lies about addresses or gives commands must have a host to be named by, even without an address. */
  private addCardsThatSpeak(): void {
    const { statements, operations } = this.traffic;
    for (let row = 0; row < statements.count; row++) {
      const kind = statements.kind[row];
      const isClaim = kind === Statement.Neighbour || kind === Statement.DhcpOffer || kind === Statement.Router;
      if (isClaim && statements.mac[row] !== 0) this.hostOfCard(statements.mac[row]);
    }
    for (let row = 0; row < operations.count; row++) {
      const mac = operations.mac[row];
      const owner = this.cards.ownerOf[this.traffic.flows.address[2 * operations.flow[row]]];
      if (mac !== 0 && owner !== 0 && !this.cards.isRouter[mac] && operations.requests[row] > 0) this.hostOfCard(mac);
    }
  }

  /** Routable before link-local, IPv4 before IPv6, and then the busier. */
  private prominence(address: number): number {
    const isRoutable = this.scopes[address] !== Scope.LinkLocal;
    const packets = this.cards.bindings.packets[this.cards.bindingOf[address]];
    return (isRoutable ? 2 : 0) + (isIpv4(this.traffic.addresses.keys, address * 4) ? 1 : 0) + packets / (packets + 1);
  }

  private hostOfCard(mac: number): number {
    if (this.ofMac[mac] < 0) this.ofMac[mac] = this.add(HostKind.Device, 0, mac);
    return this.ofMac[mac];
  }

  private add(kind: number, address: number, mac: number): number {
    const host = addRow(this.table);
    this.table.kind[host] = kind;
    this.table.address[host] = address;
    this.table.mac[host] = mac;
    return host;
  }
}

/** The row in `macs` of an address that stands in for a MAC, or -1. */
export function cardOfStandIn(traffic: Traffic, address: number): number {
  const { keys } = traffic.addresses;
  return traffic.macs.findWords(keys[address * 4 + 2], keys[address * 4 + 3], siteOfAddress(traffic, address), 0);
}

export const macText = ({ macs }: Traffic, mac: number): string =>
  formatMac(macs.keys[mac * 4], macs.keys[mac * 4 + 1]);

/** The same in every analysis of the same traffic. */
export function hostId(
  { traffic, hosts, networks }: { traffic: Traffic; hosts: Hosts; networks: LocalNetworks },
  host: number,
): string {
  const gathering = hosts.gatherings.get(host);
  if (gathering) {
    const peer = addressId(traffic, gathering.peer);
    return `${gathering.kind}${gathering.kind === 'range' && networks.isLocal[hosts.address[host]] ? '-local' : ''}:${peer}`;
  }
  const hasNoAddress = hosts.address[host] === 0 && hosts.mac[host] !== 0;
  return hasNoAddress
    ? macText(traffic, hosts.mac[host]) + siteSuffix(traffic, siteOfMac(traffic, hosts.mac[host]))
    : addressId(traffic, hosts.address[host]);
}

const addressId = (traffic: Traffic, address: number): string =>
  addressText(traffic.addresses.keys, address) + siteSuffix(traffic, siteOfAddress(traffic, address));
