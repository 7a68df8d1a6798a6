import { createHmac } from 'node:crypto';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Analysis } from '../../shared/analysis.ts';
import { canonicalRange } from '../../shared/identifiers.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const INTERNAL_RANGES = new Set(['private', 'linkLocal', 'uniqueLocal', 'carrierGradeNat', 'deprecatedSiteLocal']);
/** Solicited-node groups end in the last three bytes of a host's address. */
const SOLICITED_NODES = 'ff02::1:ff00:0/104';

const IPV6 = /(?<![\da-z])((?:[\da-f]{0,4}:){2,7}(?:[\da-f]{1,4}|(?<=::)))(?![\da-z]|\.\d)(?:\/(\d{1,3}))?/gi;
const IPV4 = /(?<!\d)(\d{1,3}(?:\[?\.\]?\d{1,3}){3})(?!\d)(?:\/(\d{1,2})(?![\d.]\d))?/g;
const MAC = /(?<![\da-f])(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1){4}[\da-f]{2}|(?:[\da-f]{4}\.){2}[\da-f]{4})(?![\da-f])/gi;
const REVERSE_NAME = /(?<![\da-f])(?:[\da-f]{1,3}\.){2,32}(in-addr|ip6)\.arpa/gi;

export const keyedHash = (key: Uint8Array, text: string): Buffer => createHmac('sha256', key).update(text).digest();

/**
 * Replaces the internal IP addresses and all MACs in a text. Pseudonyms lie in 240.0.0.0/4 and 2001:db8::/32, which
 * nobody uses, and addresses that share a prefix still do, so that subnets in a report keep their meaning.
 */
export function addressMask(analyses: Analysis[], key: Uint8Array, ownRanges: string[] = []): (text: string) => string {
  const own = new Set(
    analyses.flatMap(({ hosts }) => hosts.flatMap((host) => (host.kind === 'device' ? host.addresses : []))),
  );
  const ranges = [
    SOLICITED_NODES,
    ...ownRanges,
    ...analyses.flatMap(({ network }) => network.localNetworks),
    ...[...own].flatMap((address) => (address.includes(':') ? `${address}/64` : [])),
  ];
  const networks = [...new Set(ranges.flatMap((range) => canonicalRange(range) ?? []))].map((range) =>
    ipaddr.parseCIDR(range),
  );
  const isInternal = (address: Address): boolean =>
    INTERNAL_RANGES.has(address.range()) ||
    own.has(address.toString()) ||
    networks.some(([network, bits]) => network.kind() === address.kind() && address.match(network, bits));

  const pseudonyms = new Map<string, string | null>();
  const replaceAddress = (whole: string, written: string, bits: string | undefined): string => {
    const text = written.replace(/[[\]]/g, '').replace(/(?<=^|\.)0+(?=\d+(?:\.|$))/g, '');
    if (!pseudonyms.has(text)) {
      const address = isIP(text) ? ipaddr.parse(text) : null;
      pseudonyms.set(text, address && isInternal(address) ? disguise(address, key) : null);
    }
    const pseudonym = pseudonyms.get(text);
    if (!pseudonym) return whole;
    if (bits === undefined) return pseudonym;
    const isNetwork = canonicalRange(`${text}/${bits}`) === `${text}/${bits}`;
    return (isNetwork && canonicalRange(`${pseudonym}/${bits}`)) || `${pseudonym}/${bits}`;
  };
  const replaceMac = (written: string): string => {
    const digits = written.toLowerCase().replace(/[:.-]/g, '');
    if (/^(?:f{12}|0{12})$/.test(digits)) return written;
    return `02${keyedHash(key, digits).toString('hex', 0, 5)}`.replace(/..(?!$)/g, '$&:');
  };
  return (text) =>
    text
      .replace(REVERSE_NAME, (name, zone: string) => `name-${keyedHash(key, name).toString('hex', 0, 3)}.${zone}.arpa`)
      .replace(IPV6, replaceAddress)
      .replace(MAC, replaceMac)
      .replace(IPV4, replaceAddress);
}

/** Flips each bit or not, by a keyed function of the bits before it. */
function disguise(address: Address, key: Uint8Array): string {
  const bytes = address.toByteArray();
  const head = bytes.length === 4 ? [240 + (keyedHash(key, `/8 ${bytes[0]}`)[0] % 15)] : [0x20, 0x01, 0x0d, 0xb8];
  const masked = bytes.map((byte, at) => {
    if (at < head.length) return head[at];
    const coins = keyedHash(key, `${bytes.length} ${bytes.slice(0, at).join()}`);
    let flips = 0;
    for (let bit = 7; bit >= 0; bit--) {
      const node = (256 | byte) >> (bit + 1);
      flips |= ((coins[node >> 3] >> (node & 7)) & 1) << bit;
    }
    return byte ^ flips;
  });
  return ipaddr.fromByteArray(masked).toString();
}
