// The FTP control connection (RFC 959).
import type { Packet } from '../packet.ts';
import { contains, containsAny, lineEnd, nextLine, replyCode, SPACE, startingWord, startsWith } from './bytes.ts';
import { Login, type Facts } from './facts.ts';

const Reply = { Greeting: 220, LoggedIn: 230, NeedPassword: 331, NotLoggedIn: 530 } as const;
const FTP_SERVERS = ['ftp', 'filezilla'];
const FTP_COMMANDS = ['syst\r', 'feat\r', 'pasv\r', 'epsv\r', 'auth tls\r'];
const SMTP_COMMANDS = ['ehlo ', 'helo '];
/** 530 also answers any other command that comes before a login. */
const REMINDERS = ['please log', 'login first', 'log in first', 'user and pass'];

const greets = (bytes: Uint8Array, at: number, end: number, words: string[]): boolean =>
  replyCode(bytes, at, end) === Reply.Greeting && containsAny(bytes, at, lineEnd(bytes, at, end), words);

/** SMTP greets with 220 too, and POP3 and IRC also have USER; only FTP answers it with 331. */
export function isFtp({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  if (replyCode(bytes, at, end) === Reply.NeedPassword) return startsWith(bytes, at + 3, end, ' ');
  return greets(bytes, at, end, FTP_SERVERS) || startingWord(bytes, at, end, FTP_COMMANDS) >= 0;
}

export function isSmtp({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  if (replyCode(bytes, at, end) === Reply.Greeting) return contains(bytes, at, lineEnd(bytes, at, end), 'smtp');
  return startingWord(bytes, at, end, SMTP_COMMANDS) >= 0;
}

export function readFtp({ bytes, payloadStart, payloadEnd: end }: Packet, _fromClient: boolean, facts: Facts): void {
  for (let at = payloadStart; at < end; at = nextLine(bytes, at, end)) {
    // A reply of several lines has a space after its code only in the last.
    const reply = at + 3 < end && bytes[at + 3] === SPACE ? replyCode(bytes, at, end) : -1;
    if (reply === Reply.LoggedIn) facts.login(Login.Success);
    else if (reply === Reply.NotLoggedIn) {
      if (!containsAny(bytes, at, lineEnd(bytes, at, end), REMINDERS)) facts.login(Login.Failure);
    } else if (startsWith(bytes, at, end, 'pass ') || startsWith(bytes, at, end, 'pass\r')) facts.login(Login.Attempt);
  }
}
