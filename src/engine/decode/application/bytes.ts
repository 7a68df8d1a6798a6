// Matching and copying inside a packet. Every function stays within [at, end), and none allocates.
import { isIpv4 } from '../address.ts';
import { SOURCE, type Packet } from '../packet.ts';
import type { Text } from './facts.ts';

/** The longest DNS name; longer text of any kind is cut to it. */
export const MAX_TEXT = 255;
const CARRIAGE_RETURN = 13;
const LINE_FEED = 10;
export const SPACE = 32;

export const newText = (): Text => ({ bytes: new Uint8Array(MAX_TEXT), length: 0 });
export const toLower = (byte: number): number => (byte >= 65 && byte <= 90 ? byte + 32 : byte);
export const isDigit = (byte: number): boolean => byte >= 48 && byte <= 57;
export const isPrintable = (byte: number): boolean => byte >= SPACE && byte < 127;
export const bigEndian16 = (bytes: Uint8Array, at: number): number => (bytes[at] << 8) | bytes[at + 1];
export const littleEndian16 = (bytes: Uint8Array, at: number): number => bytes[at] | (bytes[at + 1] << 8);

/** Ignores letter case; `word` is in lower case. */
export function startsWith(bytes: Uint8Array, at: number, end: number, word: string): boolean {
  if (at + word.length > end) return false;
  for (let index = 0; index < word.length; index++) {
    if (toLower(bytes[at + index]) !== word.charCodeAt(index)) return false;
  }
  return true;
}

export const endsWith = (bytes: Uint8Array, at: number, end: number, word: string): boolean =>
  end - word.length >= at && startsWith(bytes, end - word.length, end, word);

/** The index of the first of `words` that the bytes start with, or -1. */
export function startingWord(bytes: Uint8Array, at: number, end: number, words: readonly string[]): number {
  for (let index = 0; index < words.length; index++) if (startsWith(bytes, at, end, words[index])) return index;
  return -1;
}

export function contains(bytes: Uint8Array, at: number, end: number, word: string): boolean {
  for (; at < end; at++) if (startsWith(bytes, at, end, word)) return true;
  return false;
}

export function containsAny(bytes: Uint8Array, at: number, end: number, words: readonly string[]): boolean {
  for (let index = 0; index < words.length; index++) if (contains(bytes, at, end, words[index])) return true;
  return false;
}

/** Where the line that starts at `at` stops, before its line break. */
export function lineEnd(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && bytes[at] !== CARRIAGE_RETURN && bytes[at] !== LINE_FEED) at++;
  return at;
}

export function nextLine(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && bytes[at] !== LINE_FEED) at++;
  return at + 1;
}

/** The three-digit code of an HTTP, FTP or SMTP reply, or -1. */
export function replyCode(bytes: Uint8Array, at: number, end: number): number {
  if (at + 3 > end || !isDigit(bytes[at]) || !isDigit(bytes[at + 1]) || !isDigit(bytes[at + 2])) return -1;
  return (bytes[at] - 48) * 100 + (bytes[at + 1] - 48) * 10 + bytes[at + 2] - 48;
}

/** Copies without the spaces and zero bytes that pad either end. */
export function copyText(bytes: Uint8Array, at: number, end: number, text: Text): Text {
  while (at < end && bytes[at] <= SPACE) at++;
  while (at < end && bytes[end - 1] <= SPACE) end--;
  text.length = Math.max(0, Math.min(end - at, MAX_TEXT));
  for (let index = 0; index < text.length; index++) text.bytes[index] = bytes[at + index];
  return text;
}

export function copyHostName(bytes: Uint8Array, at: number, end: number, text: Text): Text {
  copyText(bytes, at, end, text);
  for (let index = 0; index < text.length; index++) text.bytes[index] = toLower(text.bytes[index]);
  return text;
}

/** Whether the 4- or 16-byte address at `at` is the one that the packet came from. */
export function isSourceAddress({ addresses, view }: Packet, at: number, size: number): boolean {
  if (size === 4) return isIpv4(addresses, SOURCE) && addresses[SOURCE + 3] === view.getInt32(at);
  for (let word = 0; word < 4; word++) if (addresses[SOURCE + word] !== view.getInt32(at + word * 4)) return false;
  return true;
}

export const usesPort = (packet: Packet, port: number): boolean =>
  packet.destinationPort === port || packet.sourcePort === port;
