// SSH (RFC 4253) shows its identification line, and of the rest only sizes.
import type { Packet } from '../packet.ts';
import { copyText, lineEnd, newText, startingWord } from './bytes.ts';
import { Login, type Facts } from './facts.ts';

const VERSIONS = ['ssh-2.', 'ssh-1.'];
/** The sizes that the request for the login service can have, over all ciphers and MACs. Its answer is as long. */
const [LEAST_SERVICE_BYTES, MOST_SERVICE_BYTES] = [36, 120];
/** The last message in clear, which may share a segment with that request. */
const NEW_KEYS_BYTES = 16;
/** No message is shorter than the one byte that accepts a login. Padded, it is this much shorter than that answer. */
const SUCCESS_SHORTER_BY = 16;
/** The flow's memo is the size of the client's latest segment, then this plus the answer's size, and then `LOGGED_IN`. */
const ANSWERED = 128;
const LOGGED_IN = 255;

const banner = newText();

export const isSsh = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  startingWord(bytes, payloadStart, payloadEnd, VERSIONS) >= 0;

export function readSsh(packet: Packet, fromClient: boolean, facts: Facts): void {
  const { bytes, payloadStart: at, payloadEnd: end } = packet;
  if (isSsh(packet)) facts.description('SSH', copyText(bytes, at, lineEnd(bytes, at, end), banner));
  else followLogin(packet.payloadLength, fromClient, facts);
}

function followLogin(size: number, fromClient: boolean, facts: Facts): void {
  const { memo } = facts;
  if (memo >= ANSWERED) {
    if (fromClient || memo === LOGGED_IN || size !== memo - ANSWERED - SUCCESS_SHORTER_BY) return;
    facts.memo = LOGGED_IN;
    facts.login(Login.Success);
  } else if (fromClient) facts.memo = size < ANSWERED ? size : 0;
  else if (
    size >= LEAST_SERVICE_BYTES &&
    size <= MOST_SERVICE_BYTES &&
    (size === memo || size === memo - NEW_KEYS_BYTES)
  )
    facts.memo = ANSWERED + size;
}
