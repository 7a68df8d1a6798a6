// File, mail and database servers, of which only the answers to logins are read. Their clients log in all day, so an
// attempt whose answer was not captured means nothing, and is not stated.
import type { Packet } from '../packet.ts';
import {
  bigEndian16,
  contains,
  lineEnd,
  littleEndian16,
  nextLine,
  replyCode,
  SPACE,
  startingWord,
  startsWith,
} from './bytes.ts';
import { Login, type Facts } from './facts.ts';

/** The flow's memo. */
const Stage = { Idle: 0, Asked: 1, Settled: 2 } as const;

function settle(facts: Facts, isAccepted: boolean): void {
  facts.memo = Stage.Settled;
  facts.login(isAccepted ? Login.Success : Login.Failure);
}

/** No such user, wrong password, logon failure, and account locked out. */
const SMB_REFUSALS = [0xc0000064, 0xc000006a, 0xc000006d, 0xc0000234];
const Smb1 = { Command: 4, Status: 5, Flags: 9, SessionSetup: 0x73, Reply: 0x80 } as const;
const Smb2 = {
  Status: 8,
  Command: 12,
  Flags: 16,
  SessionFlags: 66,
  SessionSetup: 1,
  Reply: 1,
  GuestOrNull: 3,
} as const;

/** SMB 1 does not reliably tell a guest from a user, so only its refusals count. */
export function readSmb(
  { bytes, view, payloadStart, payloadEnd: end }: Packet,
  fromClient: boolean,
  facts: Facts,
): void {
  const at = payloadStart + 4;
  if (fromClient || at + Smb2.Flags >= end || !startsWith(bytes, at + 1, end, 'smb')) return;
  if (bytes[at] === 0xff) {
    const isSetup = bytes[at + Smb1.Command] === Smb1.SessionSetup && bytes[at + Smb1.Flags] & Smb1.Reply;
    if (isSetup && SMB_REFUSALS.includes(view.getUint32(at + Smb1.Status, true))) settle(facts, false);
  } else if (
    bytes[at] === 0xfe &&
    littleEndian16(bytes, at + Smb2.Command) === Smb2.SessionSetup &&
    bytes[at + Smb2.Flags] & Smb2.Reply
  ) {
    const status = view.getUint32(at + Smb2.Status, true);
    const isUser = at + Smb2.SessionFlags < end && !(bytes[at + Smb2.SessionFlags] & Smb2.GuestOrNull);
    if (status === 0 ? isUser : SMB_REFUSALS.includes(status)) settle(facts, status === 0);
  }
}

const Smtp = { Accepted: 235, Refused: 535 } as const;

export function readSmtp(
  { bytes, payloadStart: at, payloadEnd: end }: Packet,
  fromClient: boolean,
  facts: Facts,
): void {
  const reply = fromClient ? -1 : replyCode(bytes, at, end);
  if (reply === Smtp.Accepted || reply === Smtp.Refused) settle(facts, reply === Smtp.Accepted);
}

const POP3_OUTCOMES = ['+ok', '-err'];
const POP3_LOGINS = ['pass ', 'apop ', 'auth '];

export const isPop3 = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  startingWord(bytes, payloadStart, payloadEnd, POP3_OUTCOMES) >= 0;

export function readPop3(
  { bytes, payloadStart: at, payloadEnd: end }: Packet,
  fromClient: boolean,
  facts: Facts,
): void {
  if (fromClient) {
    const login = startingWord(bytes, at, end, POP3_LOGINS);
    // AUTH without a mechanism asks for a list of them.
    if (login >= 0 && lineEnd(bytes, at, end) > at + POP3_LOGINS[login].length) facts.memo = Stage.Asked;
  } else if (facts.memo === Stage.Asked) {
    const outcome = startingWord(bytes, at, end, POP3_OUTCOMES);
    if (outcome >= 0) settle(facts, outcome === 0);
  }
}

const IMAP_OUTCOMES = ['ok ', 'no '];
const IMAP_LOGINS = ['login ', 'authenticate '];
const IMAP_UNTAGGED = ['* ', '+'];

export const isImap = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  startsWith(bytes, payloadStart, payloadEnd, '* ok');

function afterTag(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && bytes[at] > SPACE) at++;
  return at + 1;
}

export function readImap({ bytes, payloadStart, payloadEnd: end }: Packet, fromClient: boolean, facts: Facts): void {
  if (fromClient) {
    if (startingWord(bytes, afterTag(bytes, payloadStart, end), end, IMAP_LOGINS) >= 0) facts.memo = Stage.Asked;
    return;
  }
  for (let at = payloadStart; at < end && facts.memo === Stage.Asked; at = nextLine(bytes, at, end)) {
    if (startingWord(bytes, at, end, IMAP_UNTAGGED) >= 0) continue;
    const outcome = startingWord(bytes, afterTag(bytes, at, end), end, IMAP_OUTCOMES);
    if (outcome >= 0) settle(facts, outcome === 0);
    else facts.memo = Stage.Idle;
  }
}

const MySql = { Header: 4, Greeting: 10, Ok: 0, Error: 0xff, AccessDenied: 1045 } as const;
const mySqlLength = (bytes: Uint8Array, at: number): number => littleEndian16(bytes, at) | (bytes[at + 2] << 16);

export const isMySql = ({ bytes, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean =>
  at + MySql.Header < end &&
  bytes[at + 3] === 0 &&
  bytes[at + MySql.Header] === MySql.Greeting &&
  MySql.Header + mySqlLength(bytes, at) === payloadLength;

/** The first OK or error after the greeting answers the login. A TLS record looks like a message past the segment's end. */
export function readMySql({ bytes, payloadStart, payloadEnd: end }: Packet, fromClient: boolean, facts: Facts): void {
  for (let at = payloadStart; !fromClient && facts.memo !== Stage.Settled && at + MySql.Header + 3 <= end;) {
    const body = at + MySql.Header;
    at = body + mySqlLength(bytes, at);
    if (bytes[body] === MySql.Ok && at <= end) settle(facts, true);
    else if (bytes[body] === MySql.Error && littleEndian16(bytes, body + 1) === MySql.AccessDenied)
      settle(facts, false);
  }
}

/** Version 3, or a request for TLS or Kerberos. */
const POSTGRES_OPENINGS = [0x0003, 0x04d2];
const POSTGRES_ACCEPTED = 'r\0\0\0\x08\0\0\0\0';
const POSTGRES_WRONG_PASSWORD = '\0c28p01\0';
/** SCRAM's last message comes before the acceptance, and two words for the severity before an error's code. */
const POSTGRES_ANSWER_BYTES = 128;

export const isPostgres = ({ bytes, view, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean =>
  at + 8 <= end && view.getUint32(at) === payloadLength && POSTGRES_OPENINGS.includes(bigEndian16(bytes, at + 4));

export function readPostgres({ bytes, payloadStart: at, payloadEnd }: Packet, fromClient: boolean, facts: Facts): void {
  if (fromClient || facts.memo === Stage.Settled) return;
  const end = Math.min(payloadEnd, at + POSTGRES_ANSWER_BYTES);
  if (contains(bytes, at, end, POSTGRES_ACCEPTED)) settle(facts, true);
  else if (contains(bytes, at, end, POSTGRES_WRONG_PASSWORD)) settle(facts, false);
}

const Tds = {
  Header: 8,
  Login: 0x10,
  PreLogin: 0x12,
  Reply: 4,
  Error: 0xaa,
  Change: 0xe3,
  LoginFailed: 18456,
} as const;

export const isSqlServer = ({ bytes, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean =>
  at + Tds.Header <= end &&
  (bytes[at] === Tds.PreLogin || bytes[at] === Tds.Login) &&
  bigEndian16(bytes, at + 2) === payloadLength;

/** Unless all of the connection is encrypted, the answer to its login is not. An acceptance begins by naming the database. */
export function readSqlServer(
  { bytes, payloadStart: at, payloadEnd: end }: Packet,
  fromClient: boolean,
  facts: Facts,
): void {
  const token = at + Tds.Header;
  if (fromClient || facts.memo === Stage.Settled || token + 5 > end || bytes[at] !== Tds.Reply) return;
  if (bytes[token] === Tds.Change) settle(facts, true);
  else if (bytes[token] === Tds.Error && littleEndian16(bytes, token + 3) === Tds.LoginFailed) settle(facts, false);
}
