// TLS, as far as the server name in a ClientHello (RFC 8446 and 6066).
import type { Packet } from '../packet.ts';
import { bigEndian16, copyHostName, newText } from './bytes.ts';
import type { Facts } from './facts.ts';

const Record = { First: 20, Handshake: 22, Last: 23 } as const;
const MAX_RECORD = 2 ** 14 + 2048;
const CLIENT_HELLO = 1;
const SERVER_NAME = 0;
/** Past the record and handshake headers, the version and the random bytes. */
const SESSION_ID = 43;
const NAME_HEADER = 9;
const MAX_HELLO_REST = 1200;

const name = newText();

export function isTls({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  if (at + 5 > end || bytes[at] < Record.First || bytes[at] > Record.Last) return false;
  return bytes[at + 1] === 3 && bytes[at + 2] <= 4 && bigEndian16(bytes, at + 3) <= MAX_RECORD;
}

/** Reads the extension at `at` if it is a whole server name, which its three nested lengths confirm. */
function readServerName(bytes: Uint8Array, at: number, end: number, facts: Facts): boolean {
  if (bigEndian16(bytes, at) !== SERVER_NAME) return false;
  const size = bigEndian16(bytes, at + 7);
  const isConsistent = bigEndian16(bytes, at + 2) === size + 5 && bigEndian16(bytes, at + 4) === size + 3;
  if (!isConsistent || at + NAME_HEADER + size > end) return false;
  if (copyHostName(bytes, at + NAME_HEADER, at + NAME_HEADER + size, name).length > 0) facts.serverName('TLS', name);
  return true;
}

function readHello(bytes: Uint8Array, start: number, end: number, facts: Facts): void {
  let at = start + SESSION_ID;
  if (at >= end || bytes[start] !== Record.Handshake || bytes[start + 5] !== CLIENT_HELLO) return;
  at += 1 + bytes[at];
  if (at + 2 > end) return;
  at += 2 + bigEndian16(bytes, at); // cipher suites
  if (at >= end) return;
  at += 1 + bytes[at] + 2; // compression methods, and the length of the extensions
  while (at + NAME_HEADER <= end && !readServerName(bytes, at, end, facts)) at += 4 + bigEndian16(bytes, at + 2);
}

export function readTls(packet: Packet, fromClient: boolean, facts: Facts): void {
  const { bytes, payloadStart: start, payloadEnd: end } = packet;
  if (isTls(packet)) return readHello(bytes, start, end, facts);
  if (!fromClient || end - start > MAX_HELLO_REST) return;
  // Post-quantum keys make a hello longer than a segment, and browsers shuffle its extensions.
  let at = start;
  while (at + NAME_HEADER <= end && !readServerName(bytes, at, end, facts)) at++;
}
