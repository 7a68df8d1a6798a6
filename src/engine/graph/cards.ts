// Works out which network card owns which address, and which cards are routers.
import { isIpv4 } from '../decode/address.ts';
import { Statement, type Traffic } from '../traffic/traffic.ts';
import { collectBindings, Sign, type Bindings } from './bindings.ts';
import { Scope } from './scope.ts';

export interface Cards {
  bindings: Bindings;
  /** By address: it is known to be on the captured link. */
  isOnLink: Uint8Array;
  /** By address: the binding to the card that it most likely sits behind, or -1. */
  bindingOf: Int32Array;
  /** By address: the card whose device it belongs to, or 0. A card's further IPv4 addresses may be other devices. */
  ownerOf: Int32Array;
  /** By MAC: how many addresses elsewhere it was handed packets for; 0 unless it is a router. */
  forwards: Uint32Array;
  isRouter: Uint8Array;
}

const CLAIMS = Sign.Lease | Sign.ArpRequest | Sign.ArpAnswer | Sign.ArpTarget | Sign.LinkScope;
/** A card that sends from more addresses than these is forging or forwarding them. */
const OWN_IPV4_LIMIT = 2;
const OWN_IPV6_LIMIT = 32;

/** By MAC, counts of the addresses that it was seen with but that nobody claims. */
interface Unclaimed {
  ipv4: Uint32Array;
  ipv6: Uint32Array;
  received: Uint32Array;
  /** Received, and plainly elsewhere: sent with a lowered TTL, or public and talking to private addresses. */
  distant: Uint32Array;
}

export function identifyCards(traffic: Traffic, scopes: Uint8Array, isDamagedPath: Uint8Array): Cards {
  const bindings = collectBindings(traffic, scopes, isDamagedPath);
  const cards: Cards = {
    bindings,
    isOnLink: new Uint8Array(traffic.addresses.count),
    bindingOf: new Int32Array(traffic.addresses.count).fill(-1),
    ownerOf: new Int32Array(traffic.addresses.count),
    forwards: new Uint32Array(traffic.macs.count),
    isRouter: new Uint8Array(traffic.macs.count),
  };
  for (let row = 0; row < bindings.count; row++) {
    if (bindings.signs[row] & (CLAIMS | Sign.Assertion)) cards.isOnLink[bindings.address[row]] = 1;
  }
  const unclaimed = countUnclaimed(traffic, scopes, cards);
  markRouters(traffic, cards, unclaimed);
  assignAddresses(traffic, scopes, cards, unclaimed);
  return cards;
}

function isDistant(signs: number, scope: number): boolean {
  if (signs & Sign.SubnetPeer) return false;
  const wasForwarded = (signs & (Sign.Sent | Sign.Direct)) === Sign.Sent;
  return wasForwarded || (scope === Scope.Public && (signs & Sign.PrivatePeer) !== 0);
}

function countUnclaimed({ macs, addresses }: Traffic, scopes: Uint8Array, { bindings, isOnLink }: Cards): Unclaimed {
  const counter = (): Uint32Array => new Uint32Array(macs.count);
  const unclaimed = { ipv4: counter(), ipv6: counter(), received: counter(), distant: counter() };
  for (let row = 0; row < bindings.count; row++) {
    const address = bindings.address[row];
    if (isOnLink[address]) continue;
    const mac = bindings.mac[row];
    const signs = bindings.signs[row];
    const ipv4 = isIpv4(addresses.keys, address * 4);
    (ipv4 ? unclaimed.ipv4 : unclaimed.ipv6)[mac]++;
    // One device has many IPv6 addresses, so those that it sends from itself say nothing.
    if (!(signs & Sign.Received) || (!ipv4 && signs & Sign.Direct)) continue;
    unclaimed.received[mac]++;
    if (isDistant(signs, scopes[address])) unclaimed.distant[mac]++;
  }
  return unclaimed;
}

/** A router is handed packets for addresses that are not its own. A forger only sends from them. */
function markRouters({ macs, statements }: Traffic, cards: Cards, unclaimed: Unclaimed): void {
  for (let mac = 1; mac < macs.count; mac++) {
    if (unclaimed.distant[mac] === 0 && unclaimed.received[mac] <= OWN_IPV4_LIMIT) continue;
    cards.isRouter[mac] = 1;
    cards.forwards[mac] = unclaimed.received[mac];
  }
  for (let row = 0; row < statements.count; row++) {
    if (statements.kind[row] === Statement.Router && statements.value[row]) cards.isRouter[statements.mac[row]] = 1;
  }
  cards.isRouter[0] = 0;
}

function assignAddresses(traffic: Traffic, scopes: Uint8Array, cards: Cards, unclaimed: Unclaimed): void {
  const { bindings, bindingOf, ownerOf, isOnLink, isRouter } = cards;
  const words = traffic.addresses.keys;

  function strengthOf(row: number): number {
    const signs = bindings.signs[row];
    if (signs & Sign.Lease) return 5;
    if (signs & Sign.ArpRequest) return 4;
    if (signs & CLAIMS) return 3;
    const address = bindings.address[row];
    const mac = bindings.mac[row];
    if (isOnLink[address]) return signs & Sign.Direct ? 2 : signs & Sign.Received && !isRouter[mac] ? 1 : 0;
    if (isDistant(signs, scopes[address])) return 0;
    if (isRouter[mac]) return scopes[address] === Scope.Private && signs & Sign.Direct && signs & Sign.Received ? 1 : 0;
    const isFew = isIpv4(words, address * 4)
      ? unclaimed.ipv4[mac] <= OWN_IPV4_LIMIT
      : unclaimed.ipv6[mac] <= OWN_IPV6_LIMIT;
    return isFew || (signs & Sign.Received && signs & Sign.Sent) ? 2 : 0;
  }

  const candidates: number[] = [];
  const rank = new Float32Array(bindings.count);
  const rivals = new Uint32Array(traffic.addresses.count);
  for (let row = 0; row < bindings.count; row++) {
    rank[row] = strengthOf(row);
    if (rank[row] === 0) continue;
    candidates.push(row);
    rivals[bindings.address[row]]++;
  }
  for (const row of candidates) {
    // A poisoner claims other hosts' addresses as loudly as its own, which only it claims.
    // Its victim may never speak up, so an address that it pressed on others counts for less.
    if (rivals[bindings.address[row]] === 1 && rank[row] > 1)
      rank[row] += bindings.signs[row] & Sign.Assertion ? 0.5 : 2.25;
    // A MAC that damage has changed is seen once or twice.
    if (bindings.packets[row] < 3) rank[row] -= 1.5;
  }
  candidates.sort((a, b) => rank[b] - rank[a] || bindings.firstFrame[a] - bindings.firstFrame[b]);

  const hasIpv4 = new Uint8Array(traffic.macs.count);
  const leftOver: number[] = [];
  for (const row of candidates) {
    const address = bindings.address[row];
    const mac = bindings.mac[row];
    if (bindingOf[address] >= 0) continue;
    if (isIpv4(words, address * 4) && scopes[address] !== Scope.LinkLocal) {
      if (hasIpv4[mac] && !(bindings.signs[row] & Sign.Lease)) {
        leftOver.push(row);
        continue;
      }
      // A lease that was never used does not stand in the way of the address that was.
      if (bindings.packets[row] > 0) hasIpv4[mac] = 1;
    }
    bindingOf[address] = row;
    ownerOf[address] = mac;
    isOnLink[address] = 1;
  }
  // Behind a bridge, a hypervisor or proxy ARP, one card fronts for several devices.
  for (const row of leftOver) if (bindingOf[bindings.address[row]] < 0) bindingOf[bindings.address[row]] = row;
}
