// RTSP (RFC 2326), by which cameras offer their streams. Only its logins are read.
import type { Packet } from '../packet.ts';
import { contains, replyCode, startsWith } from './bytes.ts';
import { Login, type Facts } from './facts.ts';

const STATUS_LINE = 'rtsp/1.0 ';
/** The stream itself may follow on the same connection, in frames that begin with this. */
const INTERLEAVED = 36;
/** The flow's memo. Once a client is in, it repeats its credentials with each request. */
const State = { Anonymous: 0, Trying: 1, LoggedIn: 2 } as const;

export function readRtsp(
  { bytes, payloadStart: at, payloadEnd: end }: Packet,
  fromClient: boolean,
  facts: Facts,
): void {
  if (facts.memo === State.LoggedIn || bytes[at] === INTERLEAVED) return;
  if (fromClient) {
    if (!contains(bytes, at, end, '\nauthorization: ')) return;
    facts.memo = State.Trying;
    facts.login(Login.Attempt);
  } else if (facts.memo === State.Trying && startsWith(bytes, at, end, STATUS_LINE)) {
    const status = replyCode(bytes, at + STATUS_LINE.length, end);
    // A wrong path is refused in its own way, and only after the password has passed.
    const isRefused = status === 401 || status === 403;
    facts.memo = isRefused ? State.Anonymous : State.LoggedIn;
    facts.login(isRefused ? Login.Failure : Login.Success);
  }
}
