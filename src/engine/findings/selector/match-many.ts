import type { Selector } from '../../../shared/selector.ts';
import { parseMac, parseNetwork } from '../../decode/address.ts';
import { ARP_SENDER_MAC, DESTINATION, Layer3, SOURCE, SOURCE_MAC, type Packet } from '../../decode/packet.ts';
import { packetMatcher } from './match-packet.ts';

/** The last words of addresses or MACs, one of which each of the term's packets has; none if it names only networks. */
function anchorsOf(term: Selector[number]): number[] | undefined {
  if (term.kind !== 'ip') return [parseMac(term.kind === 'arp' ? term.senderMac : term.sourceMac)[1]];
  return [term.sources, term.destinations]
    .find((list) => list?.every((address) => !address.includes('/')))
    ?.map((address) => parseNetwork(address).words[3]);
}

/** Tells `found` of each selector that matches a packet. Only those that name one of its hosts are tested in full. */
export function matchMany(selectors: Selector[]): (packet: Packet, found: (selector: number) => void) => void {
  const matchers = selectors.map(packetMatcher);
  const byAnchor = new Map<number, number[]>();
  const unanchored: number[] = [];
  selectors.forEach((selector, at) => {
    const anchors = selector.map(anchorsOf);
    if (!anchors.every((list) => list !== undefined)) return void unanchored.push(at);
    for (const anchor of new Set(anchors.flat())) byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), at]);
  });
  const lastTested = new Float64Array(selectors.length);

  function test(candidates: number[] | undefined, packet: Packet, found: (selector: number) => void): void {
    if (!candidates) return;
    for (const at of candidates) {
      if (lastTested[at] !== packet.number && matchers[at](packet)) found(at);
      lastTested[at] = packet.number;
    }
  }
  return (packet, found) => {
    test(unanchored, packet, found);
    test(byAnchor.get(packet.addresses[SOURCE + 3]), packet, found);
    test(byAnchor.get(packet.addresses[DESTINATION + 3]), packet, found);
    test(byAnchor.get(packet.macs[(packet.layer3 === Layer3.Arp ? ARP_SENDER_MAC : SOURCE_MAC) + 1]), packet, found);
  };
}
