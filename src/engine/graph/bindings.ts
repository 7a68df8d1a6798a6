import { isIpv4, sharedBits } from '../decode/address.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { addRow, createTable, INITIAL_ROWS as ROWS, type Table } from '../traffic/table.ts';
import { ArpOperation, Statement, type Traffic } from '../traffic/traffic.ts';
import { isGroupMac, Scope } from './scope.ts';

/** Signs that an address belongs to a card. */
export const Sign = {
  Lease: 1 << 0,
  ArpRequest: 1 << 1,
  /** An ARP reply to a request that was seen. */
  ArpAnswer: 1 << 2,
  /** An ARP reply or neighbour advertisement that nobody is known to have asked for. */
  Assertion: 1 << 3,
  /** Another host addressed ARP to the two together. */
  ArpTarget: 1 << 4,
  /** It sent to a group, or from a link-local address, which no router forwards. */
  LinkScope: 1 << 5,
  /** It sent with a TTL that no router had lowered. */
  Direct: 1 << 6,
  Sent: 1 << 7,
  Received: 1 << 8,
  PrivatePeer: 1 << 9,
  /** It talked to an address in its own /24, which takes no router. */
  SubnetPeer: 1 << 10,
} as const;

/** Each address with each card that it was seen at. */
export type Bindings = Table<{
  address: Int32Array;
  mac: Int32Array;
  signs: Uint16Array;
  packets: Float64Array;
  /** The first frame that showed it, and the first ARP frame, or 0. */
  firstFrame: Uint32Array;
  arpFrame: Uint32Array;
}>;

export const isInitialTtl = (ttl: number): boolean =>
  ttl === 64 || ttl === 128 || ttl === 255 || ttl === 32 || ttl === 30 || (ttl >= 1 && ttl <= 4);

export function collectBindings(traffic: Traffic, scopes: Uint8Array, isDamagedPath: Uint8Array): Bindings {
  const { paths, macs, statements } = traffic;
  const words = traffic.addresses.keys;
  const index = new KeyIndex();
  const bindings: Bindings = createTable({
    address: new Int32Array(ROWS),
    mac: new Int32Array(ROWS),
    signs: new Uint16Array(ROWS),
    packets: new Float64Array(ROWS),
    firstFrame: new Uint32Array(ROWS),
    arpFrame: new Uint32Array(ROWS),
  });

  function bind(address: number, mac: number, signs: number, packets: number, frame: number): void {
    if (mac === 0 || scopes[address] > Scope.LinkLocal || isGroupMac(macs.keys[mac * 4])) return;
    const row = index.internWords(address, mac, 0, 0);
    if (row === bindings.count) {
      addRow(bindings);
      bindings.address[row] = address;
      bindings.mac[row] = mac;
      bindings.firstFrame[row] = frame;
    }
    bindings.signs[row] |= signs;
    bindings.packets[row] += packets;
    if (signs & (Sign.ArpRequest | Sign.ArpAnswer)) bindings.arpFrame[row] ||= frame;
  }

  const requests = arpRequestCounts(traffic);
  for (let path = 1; path < paths.count; path++) {
    if (isDamagedPath[path]) continue;
    const source = paths.source[path];
    const destination = paths.destination[path];
    const packets = paths.packets[path];
    const operation = paths.arpOperation[path];
    let sent: number;
    let received: number = Sign.ArpTarget;
    if (operation === ArpOperation.Request) sent = Sign.ArpRequest;
    else if (operation !== 0) sent = requests(destination, source) * 4 >= packets ? Sign.ArpAnswer : Sign.Assertion;
    else {
      const isDirect = isInitialTtl(paths.ttl[path]);
      const ipv4 = isIpv4(words, source * 4);
      const isLinkScope =
        (!ipv4 && scopes[source] === Scope.LinkLocal) || (isDirect && scopes[destination] === Scope.Group);
      const neighbourly = ipv4 && sharedBits(words, source * 4, words, destination * 4) >= 120 ? Sign.SubnetPeer : 0;
      sent = Sign.Sent | neighbourly | (isDirect ? Sign.Direct : 0) | (isLinkScope ? Sign.LinkScope : 0);
      if (scopes[destination] === Scope.Private) sent |= Sign.PrivatePeer;
      received = Sign.Received | neighbourly | (scopes[source] === Scope.Private ? Sign.PrivatePeer : 0);
    }
    bind(source, paths.sourceMac[path], sent, packets, paths.firstFrame[path]);
    if (source !== destination)
      bind(destination, paths.destinationMac[path], received, packets, paths.firstFrame[path]);
  }
  for (let row = 0; row < statements.count; row++) {
    const kind = statements.kind[row];
    const sign = kind === Statement.Lease ? Sign.Lease : kind === Statement.Neighbour ? Sign.Assertion : 0;
    if (sign) bind(statements.address[row], statements.mac[row], sign, 0, statements.firstFrame[row]);
  }
  return bindings;
}

/** How often one address asked for another. */
export function arpRequestCounts({ paths }: Traffic): (asker: number, target: number) => number {
  const pairs = new KeyIndex();
  const counts: number[] = [];
  for (let path = 1; path < paths.count; path++) {
    if (paths.arpOperation[path] !== ArpOperation.Request) continue;
    const pair = pairs.internWords(paths.source[path], paths.destination[path], 0, 0);
    counts[pair] = (counts[pair] ?? 0) + paths.packets[path];
  }
  return (asker, target) => counts[pairs.findWords(asker, target, 0, 0)] ?? 0;
}
