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

const name = newText();

export function isTls({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  if (at + 5 > end || bytes[at] < Record.First || bytes[at] > Record.Last) return false;
  return bytes[at + 1] === 3 && bytes[at + 2] <= 4 && bigEndian16(bytes, at + 3) <= MAX_RECORD;
}

export function readTls({ bytes, payloadStart, payloadEnd: end }: Packet, _fromClient: boolean, facts: Facts): void {
  let at = payloadStart + SESSION_ID;
  if (at >= end || bytes[payloadStart] !== Record.Handshake || bytes[payloadStart + 5] !== CLIENT_HELLO) return;
  at += 1 + bytes[at];
  if (at + 2 > end) return;
  at += 2 + bigEndian16(bytes, at); // cipher suites
  if (at >= end) return;
  at += 1 + bytes[at] + 2; // compression methods, and the length of the extensions
  for (; at + 9 <= end; at += 4 + bigEndian16(bytes, at + 2)) {
    if (bigEndian16(bytes, at) !== SERVER_NAME) continue;
    const nameEnd = at + 9 + bigEndian16(bytes, at + 7);
    if (nameEnd <= end && copyHostName(bytes, at + 9, nameEnd, name).length > 0) facts.serverName('TLS', name);
    return;
  }
}
