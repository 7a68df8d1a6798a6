// Telnet. Logins are read from what the server prints, so the typed password is never looked at.
import type { Packet } from '../packet.ts';
import { containsAny, endsWith, isPrintable, SPACE } from './bytes.ts';
import { Login, type Facts } from './facts.ts';

const IAC = 255;
const WILL = 251;
const LAST_COMMON_OPTION = 49;
const REFUSALS = ['incorrect', 'login failed', 'login invalid', 'authentication fail', 'access denied', 'bad password'];
const SHELL_PROMPTS = ['#', '$', '>'].map((prompt) => prompt.charCodeAt(0));
/** Prompts and refusals are short; longer output belongs to a session. */
const MAX_DIALOGUE = 256;

function printedEnd(bytes: Uint8Array, at: number, end: number): number {
  for (;;) {
    if (end - 3 >= at && bytes[end - 3] === IAC && bytes[end - 2] >= WILL) end -= 3;
    else if (end - 2 >= at && bytes[end - 2] === IAC) end -= 2;
    else if (end > at && (bytes[end - 1] === SPACE || bytes[end - 1] === 0)) end--;
    else return end;
  }
}

const negotiates = (bytes: Uint8Array, at: number, end: number): boolean =>
  at + 3 <= end &&
  bytes[at] === IAC &&
  bytes[at + 1] >= WILL &&
  bytes[at + 1] < IAC &&
  bytes[at + 2] <= LAST_COMMON_OPTION;

export function isTelnet({ bytes, payloadStart: at, payloadEnd }: Packet): boolean {
  if (negotiates(bytes, at, payloadEnd)) return true;
  const end = printedEnd(bytes, at, payloadEnd);
  return (
    endsWith(bytes, at, end, 'login:') || endsWith(bytes, at, end, 'username:') || endsWith(bytes, at, end, 'password:')
  );
}

/** Not the echo of one typed character, nor the last of a banner's row of them. */
function endsInShellPrompt(bytes: Uint8Array, at: number, end: number, payloadEnd: number): boolean {
  if (end === at || payloadEnd - at < 2 || !SHELL_PROMPTS.includes(bytes[end - 1])) return false;
  if (end - at === 1) return true;
  const before = bytes[end - 2];
  return before !== bytes[end - 1] && (isPrintable(before) || before === 10);
}

export function readTelnet({ bytes, payloadStart: at, payloadEnd }: Packet, fromClient: boolean, facts: Facts): void {
  if (fromClient) return;
  const end = printedEnd(bytes, at, payloadEnd);
  const isRefused = end - at <= MAX_DIALOGUE && containsAny(bytes, at, end, REFUSALS);
  if (isRefused) facts.login(Login.Failure);
  if (endsWith(bytes, at, end, 'password:')) facts.login(Login.Attempt);
  else if (!isRefused && endsInShellPrompt(bytes, at, end, payloadEnd)) facts.login(Login.Success);
}
