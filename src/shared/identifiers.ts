// Addresses, domains and services as people type them.
import ipaddr from 'ipaddr.js';

const MAC = /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1){4}[\da-f]{2}|(?:[\da-f]{4}\.){2}[\da-f]{4})$/i;

/** Leading zeros and short forms such as "10.1" are refused: programs disagree on what they mean. */
const isAddress = (text: string): boolean => ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text);

/** An IP or MAC address as analyses spell it, or null. */
export function canonicalAddress(text: string): string | null {
  if (MAC.test(text))
    return text
      .toLowerCase()
      .replace(/[:.-]/g, '')
      .replace(/..(?!$)/g, '$&:');
  return isAddress(text) ? ipaddr.process(text).toString() : null;
}

/** A CIDR range, or a single IP address as one; null for anything else. */
export function canonicalRange(text: string): string | null {
  if (!isAddress(text.split('/')[0])) return null;
  const range = text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`;
  if (!ipaddr.isValidCIDR(range)) return null;
  const family = range.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  return `${family.networkAddressFromCIDR(range).toString()}/${ipaddr.parseCIDR(range)[1]}`;
}

type Range = ReturnType<typeof ipaddr.parseCIDR>;

/** Every rule is tried on every finding whenever the sensitivity moves, and parsing would be most of that. */
const parsedRanges = new Map<string, Range | null>();

function parseRange(text: string): Range | null {
  if (!parsedRanges.has(text)) {
    const range = canonicalRange(text);
    parsedRanges.set(text, range ? ipaddr.parseCIDR(range) : null);
  }
  return parsedRanges.get(text) ?? null;
}

/** Whether a range holds all of `inner`, which is an address or a range. */
export function rangeHolds(range: string, inner: string): boolean {
  const [outer, held] = [parseRange(range), parseRange(inner)];
  return !!outer && !!held && held[0].kind() === outer[0].kind() && held[1] >= outer[1] && held[0].match(...outer);
}

export function canonicalDomain(text: string): string | null {
  const domain = text.toLowerCase().replace(/^\*?\.|\.$/g, '');
  return /^[\w-]+(\.[\w-]+)*$/.test(domain) ? domain : null;
}

export function canonicalService(text: string): string | null {
  const service = text.toLowerCase().replace(/^(\d+)\/([a-z]+)$/, '$2/$1');
  const port = /^(?:[a-z]+\/)?(\d+)$/.exec(service)?.[1];
  if (port) return Number(port) <= 65535 ? service : null;
  return /^[a-z][\w ./-]*$/.test(service) ? service : null;
}

export const splitList = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);
