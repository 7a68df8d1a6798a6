import type { Selector } from '../../../shared/selector.ts';
import { parseNetwork } from '../../decode/address.ts';
import { DESTINATION, SOURCE, type Packet } from '../../decode/packet.ts';
import { packetMatcher } from './match-packet.ts';

/** The last words of addresses of which every selected packet has one; null if the selector has no such list. */
function anchorsOf(selector: Selector): number[] | null {
  const lists = selector.map((term) =>
    term.kind === 'ip'
      ? [term.sources, term.destinations].find((list) => list?.every((address) => !address.includes('/')))
      : undefined,
  );
  return lists.every((list) => list !== undefined)
    ? lists.flat().map((address) => parseNetwork(address).words[3])
    : null;
}

/** As `packetMatcher` for each selector, but a packet is tested in full only by those that name one of its hosts. */
export function packetMatchers(selectors: Selector[]): ((packet: Packet) => boolean)[] {
  const byAnchor = new Map<number, number[]>();
  const lastNamed = new Float64Array(selectors.length);
  let current = 0;
  function lookUp({ number, addresses }: Packet): void {
    current = number;
    for (const end of [SOURCE, DESTINATION])
      for (const at of byAnchor.get(addresses[end + 3]) ?? []) lastNamed[at] = number;
  }
  return selectors.map((selector, at) => {
    const [matches, anchors] = [packetMatcher(selector), anchorsOf(selector)];
    if (!anchors) return matches;
    for (const anchor of new Set(anchors)) byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), at]);
    return (packet) => {
      if (packet.number !== current) lookUp(packet);
      return lastNamed[at] === current && matches(packet);
    };
  });
}
