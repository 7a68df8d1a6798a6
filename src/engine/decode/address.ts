// An IP address is four big-endian words in an Int32Array, IPv4 mapped into ::ffff:0:0/96.
// A MAC address is two: its first two bytes, then its last four.
import ipaddr from 'ipaddr.js';

export const IPV4_MARK = 0xffff;

export const isIpv4 = (words: Int32Array, at: number): boolean =>
  words[at + 2] === IPV4_MARK && words[at + 1] === 0 && words[at] === 0;

/** Copies a 4- or 16-byte address from packet bytes. */
export function copyAddress(view: DataView, from: number, size: number, words: Int32Array, at: number): void {
  if (size === 4) {
    words[at] = words[at + 1] = 0;
    words[at + 2] = IPV4_MARK;
    words[at + 3] = view.getInt32(from);
  } else {
    for (let word = 0; word < 4; word++) words[at + word] = view.getInt32(from + word * 4);
  }
}

export function copyMac(view: DataView, from: number, words: Int32Array, at: number): void {
  words[at] = view.getUint16(from);
  words[at + 1] = view.getInt32(from + 2);
}

/** Dotted IPv4, or IPv6 as in RFC 5952. */
export function formatAddress(words: Int32Array, at: number): string {
  const last = words[at + 3];
  if (isIpv4(words, at)) return `${last >>> 24}.${(last >>> 16) & 255}.${(last >>> 8) & 255}.${last & 255}`;
  const groups: number[] = [];
  for (let word = at; word < at + 4; word++) groups.push(words[word] >>> 16, words[word] & 0xffff);
  return new ipaddr.IPv6(groups).toRFC5952String();
}

/** The same for an address given as its 4 or 16 bytes. */
export function formatAddressBytes(bytes: Uint8Array): string {
  const words = new Int32Array(4);
  copyAddress(new DataView(bytes.buffer, bytes.byteOffset), 0, bytes.length, words, 0);
  return formatAddress(words, 0);
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function formatMac(high: number, low: number): string {
  const pair = (bytes: number): string => `${HEX[(bytes >> 8) & 255]}:${HEX[bytes & 255]}`;
  return `${pair(high)}:${pair(low >> 16)}:${pair(low)}`;
}

export function parseMac(text: string): [high: number, low: number] {
  const digits = text.replace(/[:.-]/g, '');
  return [parseInt(digits.slice(0, 4), 16), parseInt(digits.slice(4), 16) | 0];
}

/** A range of addresses. `bits` counts through all 128, so an IPv4 /24 has 120. */
export interface Network {
  words: Int32Array;
  bits: number;
}

/** Takes an address or a CIDR range, and throws on anything else. */
export function parseNetwork(text: string): Network {
  const [address, length] = text.includes('/') ? ipaddr.parseCIDR(text) : [ipaddr.parse(text), undefined];
  const bytes = Uint8Array.from(address.toByteArray());
  const words = new Int32Array(4);
  copyAddress(new DataView(bytes.buffer), 0, bytes.length, words, 0);
  return { words, bits: length === undefined ? 128 : length + 128 - bytes.length * 8 };
}

export function formatNetwork({ words, bits }: Network): string {
  const masked = words.map((word, index) => word & wordMask(bits - index * 32));
  return `${formatAddress(masked, 0)}/${isIpv4(masked, 0) ? bits - 96 : bits}`;
}

export function inNetwork(network: Network, words: Int32Array, at: number): boolean {
  for (let word = 3; word >= 0; word--) {
    if ((words[at + word] ^ network.words[word]) & wordMask(network.bits - word * 32)) return false;
  }
  return true;
}

/** How many leading bits two addresses share. */
export function sharedBits(first: Int32Array, firstAt: number, second: Int32Array, secondAt: number): number {
  for (let word = 0; word < 4; word++) {
    const difference = first[firstAt + word] ^ second[secondAt + word];
    if (difference) return word * 32 + Math.clz32(difference);
  }
  return 128;
}

const wordMask = (bits: number): number => (bits <= 0 ? 0 : bits >= 32 ? -1 : -1 << (32 - bits));
