// HTTP/1. A request's code is its method's place in the list below.
import type { Packet } from '../packet.ts';
import {
  contains,
  containsAny,
  copyHostName,
  copyText,
  isDigit,
  lineEnd,
  newText,
  nextLine,
  replyCode,
  SPACE,
  startingWord,
  startsWith,
} from './bytes.ts';
import { Login, type Facts } from './facts.ts';
import type { Operations } from './operation.ts';

export const HTTP_OPERATIONS: Operations = {
  read: { 0: 'GET', 2: 'HEAD' },
  write: { 1: 'POST', 3: 'PUT', 4: 'DELETE', 5: 'PATCH' },
  enumerate: { 6: 'OPTIONS' },
  session: { 7: 'CONNECT' },
};

const HTTP_METHODS = ['get ', 'post ', 'head ', 'put ', 'delete ', 'patch ', 'options ', 'connect '];
const Method = { Post: 1, Options: 6 } as const;
const STATUS_LINE = 'http/1.';
/** NTLM's third message, in Base64. Its first holds no password, and is always answered with 401. */
const NTLM_PROOF = 'tlrmtvntuaad';
/** A bearer token goes with every request of a client that has logged in already. */
const PASSWORD_SCHEMES = ['basic ', 'digest ', `ntlm ${NTLM_PROOF}`, `negotiate ${NTLM_PROOF}`];
/** Digest says so when the password was right and only the nonce too old (RFC 7616). */
const STALE_NONCE = ['stale=true', 'stale="true"'];
const PASSWORD_FIELDS = ['password=', 'passwd=', 'pass=', 'pwd=', '"password"', '"passwd"', '"pwd"'];
const LOGIN_PAGES = ['/login', '/signin', 'login=login'];
const REFUSAL_PAGES = ['login', 'signin', 'error', 'fail'];
const LOGIN_FORM_BYTES = 512;
const COLON = 58;
const DOT = 46;
const QUESTION_MARK = 63;
const AMPERSAND = 38;

/** The flow's memo: a status says nothing of a login unless its request held credentials. */
const Credentials = { None: 0, Header: 1, Form: 2, Awaited: 3, Query: 4 } as const;
const text = newText();

/** The method of a request line, or -1. Methods are in upper case, which keeps prose in a body from matching. */
function requestMethod(bytes: Uint8Array, at: number, end: number): number {
  return at + 4 < end && bytes[at] >= 67 && bytes[at] <= 80 && bytes[at + 1] <= 90
    ? startingWord(bytes, at, end, HTTP_METHODS)
    : -1;
}

export function isHttp({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  const method = requestMethod(bytes, at, end);
  if (method < 0) return startsWith(bytes, at, end, STATUS_LINE);
  // RTSP and SIP have OPTIONS too. Otherwise the version may lie beyond the captured bytes.
  if (method !== Method.Options && startsWith(bytes, at + HTTP_METHODS[method].length, end, '/')) return true;
  return contains(bytes, at, lineEnd(bytes, at, end), ' http/1.');
}

function readHost(bytes: Uint8Array, at: number, end: number, facts: Facts): void {
  const stop = lineEnd(bytes, at, end);
  if (stop === end) return;
  copyHostName(bytes, at, stop, text);
  let length = 0;
  let isAddress = true;
  for (; length < text.length && text.bytes[length] !== COLON; length++) {
    isAddress &&= isDigit(text.bytes[length]) || text.bytes[length] === DOT;
  }
  text.length = length;
  if (!isAddress && !startsWith(text.bytes, 0, length, '[')) facts.serverName('HTTP', text);
}

const isHeaderLine = (bytes: Uint8Array, at: number, end: number): boolean => at < end && bytes[at] >= SPACE;

const hasPasswordField = (bytes: Uint8Array, at: number, end: number): boolean =>
  containsAny(bytes, at, Math.min(end, at + LOGIN_FORM_BYTES), PASSWORD_FIELDS);

/** Cameras take a password in the query of every request, so that is an attempt only on a login page, or if refused. */
function credentialsInQuery(bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end; at++) {
    const opensField = bytes[at] === QUESTION_MARK || bytes[at] === AMPERSAND;
    if (opensField && startingWord(bytes, at + 1, end, PASSWORD_FIELDS) >= 0)
      return containsAny(bytes, start, end, LOGIN_PAGES) ? Credentials.Form : Credentials.Query;
  }
  return Credentials.None;
}

function readRequest(packet: Packet, method: number, facts: Facts): void {
  const { bytes, payloadStart, payloadEnd: end } = packet;
  facts.request(method, -1);
  let at = nextLine(bytes, payloadStart, end);
  let credentials = credentialsInQuery(bytes, payloadStart, Math.min(at, end));
  for (; isHeaderLine(bytes, at, end); at = nextLine(bytes, at, end)) {
    if (startsWith(bytes, at, end, 'host:')) readHost(bytes, at + 5, end, facts);
    if (startsWith(bytes, at, end, 'authorization: ') && startingWord(bytes, at + 15, end, PASSWORD_SCHEMES) >= 0) {
      credentials = Credentials.Header;
    }
  }
  if (method === Method.Post && hasPasswordField(bytes, at, end)) credentials = Credentials.Form;
  // A form that has not come yet may follow in the next segment.
  const awaitsBody = method === Method.Post && !credentials && nextLine(bytes, at, end) >= end;
  facts.memo = awaitsBody ? Credentials.Awaited : credentials;
  if (credentials && credentials !== Credentials.Query) facts.login(Login.Attempt);
}

function readLateForm(packet: Packet, facts: Facts): void {
  if (facts.memo !== Credentials.Awaited) return;
  const isLogin = hasPasswordField(packet.bytes, packet.payloadStart, packet.payloadEnd);
  facts.memo = isLogin ? Credentials.Form : Credentials.None;
  if (isLogin) facts.login(Login.Attempt);
}

function readResponse(packet: Packet, facts: Facts): void {
  const { bytes, payloadStart, payloadEnd: end } = packet;
  const status = replyCode(bytes, payloadStart + STATUS_LINE.length + 2, end);
  if (status < 200) return;
  facts.response(-1, status >= 400);
  let setsCookie = false;
  let leadsOn = false;
  let isStale = false;
  let challenges = false;
  for (let at = nextLine(bytes, payloadStart, end); isHeaderLine(bytes, at, end); at = nextLine(bytes, at, end)) {
    if (startsWith(bytes, at, end, 'server:')) {
      if (copyText(bytes, at + 7, lineEnd(bytes, at, end), text).length > 0) facts.description('HTTP', text);
    } else if (startsWith(bytes, at, end, 'location:')) {
      leadsOn = !containsAny(bytes, at, lineEnd(bytes, at, end), REFUSAL_PAGES);
    } else if (startsWith(bytes, at, end, 'www-authenticate:')) {
      challenges = true;
      isStale ||= containsAny(bytes, at, lineEnd(bytes, at, end), STALE_NONCE);
    } else setsCookie ||= startsWith(bytes, at, end, 'set-cookie:');
  }

  const credentials = facts.memo;
  if (credentials === Credentials.None || credentials === Credentials.Awaited) return;
  facts.memo = Credentials.None;
  if (isStale) return;
  if (credentials === Credentials.Query) {
    // A challenge asks for a header, and says nothing of the query.
    if (status === 403 || (status === 401 && !challenges)) facts.login(Login.Failure);
  } else if (status === 401 || status === 403) facts.login(Login.Failure);
  // A refused form usually comes back as 200, so only a redirect into a new session is clear.
  else if (credentials === Credentials.Header ? status < 300 : leadsOn && setsCookie) facts.login(Login.Success);
}

export function readHttp(packet: Packet, fromClient: boolean, facts: Facts): void {
  const { bytes, payloadStart: at, payloadEnd: end } = packet;
  if (startsWith(bytes, at, end, STATUS_LINE)) return readResponse(packet, facts);
  const method = requestMethod(bytes, at, end);
  if (method >= 0 && isHttp(packet)) readRequest(packet, method, facts);
  else if (fromClient) readLateForm(packet, facts);
}
