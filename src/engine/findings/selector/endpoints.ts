import type { IpTerm } from '../../../shared/selector.ts';
import { inNetwork, parseNetwork } from '../../decode/address.ts';

type AddressTest = (words: Int32Array, at: number) => boolean;

/** Ports are -1 where there are none. */
type EndpointTest = (
  words: Int32Array,
  sourceAt: number,
  destinationAt: number,
  sourcePort: number,
  destinationPort: number,
) => boolean;

/** No list lets every address through. */
export function addressTest(texts: string[] | undefined): AddressTest {
  if (!texts) return () => true;
  const networks = texts.map(parseNetwork);
  return (words, at) => {
    for (let index = 0; index < networks.length; index++) if (inNetwork(networks[index], words, at)) return true;
    return false;
  };
}

/** The addresses and ports of a term, for packets and flows alike. */
export function endpointTest(term: IpTerm): EndpointTest {
  const isSource = addressTest(term.sources);
  const isExcepted = addressTest(term.exceptSources ?? []);
  const isSpared = addressTest(term.exceptDestinations ?? []);
  const isDestination = addressTest(term.destinations);
  const oneWay: EndpointTest = (words, sourceAt, destinationAt, sourcePort, destinationPort) =>
    (term.sourcePorts?.includes(sourcePort) ?? true) &&
    (term.destinationPorts?.includes(destinationPort) ?? true) &&
    isDestination(words, destinationAt) &&
    isSource(words, sourceAt) &&
    !isExcepted(words, sourceAt) &&
    !isSpared(words, destinationAt);
  if (!term.bothWays) return oneWay;
  return (words, sourceAt, destinationAt, sourcePort, destinationPort) =>
    oneWay(words, sourceAt, destinationAt, sourcePort, destinationPort) ||
    oneWay(words, destinationAt, sourceAt, destinationPort, sourcePort);
}
