// DNS (RFC 1035), and mDNS and LLMNR, which share its format.
import { IpProtocol, type Packet } from '../packet.ts';
import { bigEndian16, contains, endsWith, isSourceAddress, MAX_TEXT, newText, startsWith, toLower } from './bytes.ts';
import type { Facts, Text } from './facts.ts';

export const DNS_HEADER = 12;
const RECORD_HEADER = 10;
const RecordType = { A: 1, Ptr: 12, Aaaa: 28, Options: 41 } as const;
const POINTER = 0xc0;
const MAX_LABEL = 63;
const MAX_POINTERS = 16;
const DOT = 46;
const LOCAL = '.local';

const question = newText();
const owner = newText();

/** Where the name at `at` ends, or -1 if it is cut off or is no name. */
export function skipName(bytes: Uint8Array, at: number, end: number): number {
  while (at < end) {
    const size = bytes[at];
    if (size === 0) return at + 1;
    if (size >= POINTER) return at + 2 <= end ? at + 2 : -1;
    if (size > MAX_LABEL) return -1;
    at += size + 1;
  }
  return -1;
}

/** Copies as much of a name as there is. Labels may hold any bytes, as those of tunnels do. */
function readName(bytes: Uint8Array, message: number, at: number, end: number, name: Text): Text {
  const out = name.bytes;
  let length = 0;
  let pointers = 0;
  while (at < end && bytes[at] !== 0 && length < MAX_TEXT) {
    const size = bytes[at];
    if (size > MAX_LABEL) {
      if (size < POINTER || at + 2 > end || ++pointers > MAX_POINTERS) break;
      at = message + (bigEndian16(bytes, at) & 0x3fff);
      continue;
    }
    if (length > 0) out[length++] = DOT;
    const stop = Math.min(at + 1 + size, end, at + 1 + MAX_TEXT - length);
    for (at++; at < stop; at++) out[length++] = toLower(bytes[at]);
  }
  name.length = length;
  return name;
}

function isHeader(bytes: Uint8Array, at: number, end: number): boolean {
  if (at + DNS_HEADER > end) return false;
  const opcode = (bytes[at + 2] >> 3) & 15;
  const questions = bigEndian16(bytes, at + 4);
  // Refusals may leave the question out.
  const isBareRefusal = questions === 0 && bytes[at + 2] >= 0x80 && bigEndian16(bytes, at + 6) === 0;
  return opcode <= 5 && (questions === 1 || isBareRefusal) && bytes[at + 8] < 4 && bytes[at + 10] < 4;
}

/** Where a message starts in this packet, or -1. Over TCP its length comes first, unless sent on its own. */
export function dnsMessageStart({ bytes, payloadStart: at, payloadEnd: end, protocol }: Packet): number {
  if (protocol === IpProtocol.Tcp && isHeader(bytes, at + 2, end) && bigEndian16(bytes, at) >= DNS_HEADER) {
    return at + 2;
  }
  return isHeader(bytes, at, end) ? at : -1;
}

/** Strict enough for any port: a recursive query for one Internet name, and nothing after it but EDNS options. */
export function isPlainDnsQuery({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  if (!isHeader(bytes, at, end) || bytes[at + 2] !== 1 || bigEndian16(bytes, at + 6) !== 0) return false;
  const nameEnd = skipName(bytes, at + DNS_HEADER, end);
  if (nameEnd < 0 || nameEnd + 4 > end || bigEndian16(bytes, nameEnd + 2) !== 1) return false;
  if (nameEnd + 4 === end) return true;
  const data = recordData(bytes, nameEnd + 4, end);
  return data >= 0 && recordType(bytes, data) === RecordType.Options && data + recordSize(bytes, data) === end;
}

/** Where the first record starts, or -1. */
export function skipQuestions(bytes: Uint8Array, message: number, end: number): number {
  let at = message + DNS_HEADER;
  for (let left = bigEndian16(bytes, message + 4); left > 0; left--) {
    at = skipName(bytes, at, end);
    if (at < 0) return -1;
    at += 4;
  }
  return at;
}

/** Where the data of the record at `at` starts, or -1 unless the whole record is there. */
export function recordData(bytes: Uint8Array, at: number, end: number): number {
  const nameEnd = at < 0 ? -1 : skipName(bytes, at, end);
  const data = nameEnd + RECORD_HEADER;
  return nameEnd >= 0 && data <= end && data + recordSize(bytes, data) <= end ? data : -1;
}

export const recordType = (bytes: Uint8Array, data: number): number => bigEndian16(bytes, data - RECORD_HEADER);
export const recordSize = (bytes: Uint8Array, data: number): number => bigEndian16(bytes, data - 2);

const isAddress = (type: number, size: number): boolean =>
  (type === RecordType.A && size === 4) || (type === RecordType.Aaaa && size === 16);

export function readDns(packet: Packet, _fromClient: boolean, facts: Facts): void {
  const { bytes, payloadEnd: end } = packet;
  const message = dnsMessageStart(packet);
  if (message < 0) return;
  const isResponse = bytes[message + 2] >= 0x80;
  const hasQuestion = bytes[message + 5] === 1;
  let at = skipQuestions(bytes, message, end);
  readName(bytes, message, hasQuestion ? message + DNS_HEADER : end, end, question);
  const queryType = hasQuestion && at >= 0 && at - 2 <= end ? bigEndian16(bytes, at - 4) : 0;
  facts.dns(question, queryType, isResponse, bytes[message + 3] & 15);
  if (!isResponse || question.length === 0) return;

  for (let left = bigEndian16(bytes, message + 6); left > 0; left--) {
    const data = recordData(bytes, at, end);
    if (data < 0) return;
    const size = recordSize(bytes, data);
    if (isAddress(recordType(bytes, data), size)) facts.addressName('DNS', question, data, size);
    at = data + size;
  }
}

/** Only responses count: the records in a query are what the asker remembers of others. */
function readLocalAnswers(source: 'mDNS' | 'LLMNR', packet: Packet, facts: Facts): void {
  const { bytes, payloadStart: message, payloadEnd: end } = packet;
  if (message + DNS_HEADER > end || bytes[message + 2] < 0x80) return;
  let at = skipQuestions(bytes, message, end);
  let left = bigEndian16(bytes, message + 6) + bigEndian16(bytes, message + 8) + bigEndian16(bytes, message + 10);
  for (; left > 0; left--) {
    const data = recordData(bytes, at, end);
    if (data < 0) return;
    const type = recordType(bytes, data);
    const size = recordSize(bytes, data);
    if (isAddress(type, size) && isHostName(readOwner(bytes, message, at, end))) {
      // A sleep proxy or a reflector answers for others.
      if (isSourceAddress(packet, data, size)) facts.senderName(source, owner);
      facts.addressName(source, owner, data, size);
    } else if (type === RecordType.Ptr && source === 'mDNS') {
      readOwner(bytes, message, at, end);
      if (startsWith(owner.bytes, 0, owner.length, '_services.')) readOwner(bytes, message, data, end);
      if (startsWith(owner.bytes, 0, owner.length, '_')) facts.description(source, owner);
    }
    at = data + size;
  }
}

/** Some devices also give an address for the name of a service. */
const isHostName = ({ bytes, length }: Text): boolean => length > 0 && !contains(bytes, 0, length, '._');

function readOwner(bytes: Uint8Array, message: number, at: number, end: number): Text {
  readName(bytes, message, at, end, owner);
  if (endsWith(owner.bytes, 0, owner.length, LOCAL)) owner.length -= LOCAL.length;
  return owner;
}

export function readMdns(packet: Packet, _fromClient: boolean, facts: Facts): void {
  readLocalAnswers('mDNS', packet, facts);
}

export function readLlmnr(packet: Packet, _fromClient: boolean, facts: Facts): void {
  readLocalAnswers('LLMNR', packet, facts);
}
