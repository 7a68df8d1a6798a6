import { isIcmp } from '../traffic/direction.ts';
import { Trait, type Traffic } from '../traffic/traffic.ts';
import { isInitialTtl } from './bindings.ts';
import type { Cards } from './cards.ts';
import { FlowState } from './flow-states.ts';

/** Tells whether a flow left one device's card under another's address. */
export function forgeryTest(
  { flows, paths, macs }: Traffic,
  cards: Cards,
  flowState: Uint8Array,
): (flow: number) => boolean {
  const { ownerOf, isRouter } = cards;
  // A server's second port has no address of its own.
  const hasAddress = new Uint8Array(macs.count);
  for (let address = 1; address < ownerOf.length; address++) hasAddress[ownerOf[address]] = 1;
  return (flow) => {
    const owner = ownerOf[flows.address[2 * flow]];
    if (owner === 0 || flows.traits[flow] & Trait.ServerFirst) return false;
    const path = flows.path[2 * flow];
    const mac = paths.sourceMac[path];
    if (mac === 0 || mac === owner || !hasAddress[mac] || isRouter[mac]) return false;
    // A bridge or an interceptor passes on whole conversations, which a forger cannot hold.
    const isPassedOn = isInitialTtl(paths.ttl[path] + 1) && !isInitialTtl(paths.ttl[path]);
    const converses = flowState[flow] === FlowState.Established && !isIcmp(flows.protocol[flow]);
    return !isPassedOn && !converses;
  };
}
