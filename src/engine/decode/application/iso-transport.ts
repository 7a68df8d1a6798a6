// TPKT and COTP (RFC 1006), which carry both MMS and S7.
import type { Packet } from '../packet.ts';
import { bigEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';

const HEADERS = 7;
const VERSION = 0x0300;
const DATA = 0x02f0;

const unitSize = (bytes: Uint8Array, at: number, end: number): number =>
  at + HEADERS <= end && bigEndian16(bytes, at) === VERSION && bigEndian16(bytes, at + 2) >= HEADERS
    ? bigEndian16(bytes, at + 2)
    : 0;

const hasData = (bytes: Uint8Array, at: number, end: number): boolean =>
  at + HEADERS < end && bigEndian16(bytes, at + 4) === DATA;

/** Where the first data in the packet starts, or -1: a connection request does not tell what will follow. */
export function firstIsoData({ bytes, payloadStart, payloadEnd: end }: Packet): number {
  for (let at = payloadStart, size; (size = unitSize(bytes, at, end)) > 0; at += size) {
    if (hasData(bytes, at, Math.min(end, at + size))) return at + HEADERS;
  }
  return -1;
}

export function readIsoData(
  { bytes, payloadStart, payloadEnd: end }: Packet,
  facts: Facts,
  read: (bytes: Uint8Array, at: number, end: number, facts: Facts) => void,
): void {
  for (let at = payloadStart, size; (size = unitSize(bytes, at, end)) > 0; at += size) {
    const stop = Math.min(end, at + size);
    if (hasData(bytes, at, stop)) read(bytes, at + HEADERS, stop, facts);
  }
}
