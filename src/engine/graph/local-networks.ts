import { InputError } from '../../shared/errors.ts';
import { formatNetwork, inNetwork, isIpv4, parseNetwork, type Network } from '../decode/address.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { Statement, type Traffic } from '../traffic/traffic.ts';
import { Scope } from './scope.ts';

/** More subnets than this from DHCP and router advertisements are a flood of them, and are not believed. */
const ANNOUNCED_LIMIT = 64;

export interface LocalNetworks {
  /** By address. */
  isLocal: Uint8Array;
  /** The network that a local address is in: as given or announced, else its /24 or /64. */
  subnetOf: (address: number) => string;
}

/**
 * Private addresses are local, and so are the neighbours of public ones found on the link.
 * Where the analyst has `given` networks, those take the place of both.
 */
export function findLocalNetworks(
  traffic: Traffic,
  scopes: Uint8Array,
  isOnLink: Uint8Array,
  given: string[],
): LocalNetworks {
  const { addresses } = traffic;
  const words = addresses.keys;
  const known = given.length > 0 ? given.map(parseGivenNetwork) : announcedNetworks(traffic);
  const blocks = new KeyIndex();
  const block = new Int32Array(4);
  function blockOf(address: number): Int32Array {
    const ipv4 = isIpv4(words, address * 4);
    block[0] = words[address * 4];
    block[1] = words[address * 4 + 1];
    block[2] = ipv4 ? words[address * 4 + 2] : 0;
    block[3] = ipv4 ? words[address * 4 + 3] & ~255 : 0;
    return block;
  }
  for (let address = 1; address < addresses.count; address++) {
    if (isOnLink[address] && scopes[address] === Scope.Public) blocks.intern(blockOf(address), 0);
  }

  function knownNetworkOf(address: number): Network | undefined {
    for (let at = 0; at < known.length; at++) if (inNetwork(known[at], words, address * 4)) return known[at];
    return undefined;
  }

  const isLocal = new Uint8Array(addresses.count);
  for (let address = 0; address < addresses.count; address++) {
    const scope = scopes[address];
    if (scope === Scope.Group || scope === Scope.Fold) continue;
    const isInferred = given.length === 0 && (scope === Scope.Private || blocks.find(blockOf(address), 0) >= 0);
    if (scope > Scope.Private || isInferred || knownNetworkOf(address)) isLocal[address] = 1;
  }
  return {
    isLocal,
    subnetOf: (address) =>
      formatNetwork(
        knownNetworkOf(address) ?? { words: blockOf(address), bits: isIpv4(words, address * 4) ? 120 : 64 },
      ),
  };
}

export function parseGivenNetwork(text: string): Network {
  try {
    return parseNetwork(text.trim());
  } catch {
    throw new InputError(`"${text}" is not an address or a range such as 192.168.1.0/24.`);
  }
}

function announcedNetworks({ statements, addresses }: Traffic): Network[] {
  const networks = new Map<string, Network>();
  for (let row = 0; row < statements.count && networks.size < ANNOUNCED_LIMIT; row++) {
    if (statements.kind[row] !== Statement.Subnet) continue;
    const at = statements.address[row] * 4;
    const network = { words: addresses.keys.slice(at, at + 4), bits: statements.value[row] };
    const isPlausible = isIpv4(network.words, 0) ? network.bits >= 104 && network.bits <= 126 : network.bits >= 48;
    if (isPlausible) networks.set(formatNetwork(network), network);
  }
  return [...networks.values()].sort((a, b) => b.bits - a.bits);
}
