import { isIpv4 } from '../decode/address.ts';
import { StandIn, standInKind } from '../traffic/stand-ins.ts';
import type { Traffic } from '../traffic/traffic.ts';

/** What an address is by its number alone. */
export const Scope = { Public: 0, Private: 1, LinkLocal: 2, Group: 3, Unspecified: 4, Mac: 5, Fold: 6 } as const;

export function scopesOf({ addresses }: Traffic): Uint8Array {
  const scopes = new Uint8Array(addresses.count);
  for (let row = 0; row < addresses.count; row++) scopes[row] = scopeOf(addresses.keys, row * 4);
  return scopes;
}

export const isGroupMac = (high: number): boolean => (high & 0x100) !== 0;

function scopeOf(words: Int32Array, at: number): number {
  if (isIpv4(words, at)) return ipv4Scope(words[at + 3]);
  const standIn = standInKind(words, at);
  if (standIn === StandIn.Mac) return isGroupMac(words[at + 2]) ? Scope.Group : Scope.Mac;
  if (standIn === StandIn.Fold) return Scope.Fold;
  const top = words[at] >>> 16;
  if (top >= 0xff00) return Scope.Group;
  if (top >>> 6 === 0xfe80 >>> 6) return Scope.LinkLocal;
  if (top >= 0xfc00) return Scope.Private;
  if ((words[at] | words[at + 1] | words[at + 2]) !== 0) return Scope.Public;
  return words[at + 3] === 0 ? Scope.Unspecified : Scope.Private;
}

function ipv4Scope(address: number): number {
  const first = address >>> 24;
  const firstTwo = address >>> 16;
  if (address === 0) return Scope.Unspecified;
  if (address === -1 || first >>> 4 === 0xe) return Scope.Group;
  if (firstTwo === 0xa9fe) return Scope.LinkLocal;
  const isPrivate = first === 10 || first === 127 || firstTwo === 0xc0a8 || firstTwo >>> 4 === 0xac1;
  const isCarrierNat = firstTwo >>> 6 === 0x6440 >>> 6;
  return isPrivate || isCarrierNat ? Scope.Private : Scope.Public;
}
