// MQTT 3.1, 3.1.1 and 5. A request's code is its packet type.
import type { Packet } from '../packet.ts';
import { bigEndian16, startsWith } from './bytes.ts';
import { Login, type Facts } from './facts.ts';
import type { Operations } from './operation.ts';

export const MQTT_OPERATIONS: Operations = {
  read: { 8: 'Subscribe' },
  write: { 3: 'Publish' },
  session: { 1: 'Connect', 10: 'Unsubscribe', 12: 'Ping', 14: 'Disconnect' },
};

const Type = {
  Connect: 1,
  ConnectAck: 2,
  Publish: 3,
  Subscribe: 8,
  Unsubscribe: 10,
  Ping: 12,
  Disconnect: 14,
} as const;
const REQUESTS: number[] = [Type.Connect, Type.Publish, Type.Subscribe, Type.Unsubscribe, Type.Ping, Type.Disconnect];
/** By packet type: the request that it answers, and the flags that it must have. */
const ANSWERS = [-1, -1, 1, -1, 3, 3, -1, -1, -1, 8, -1, 10, -1, 12, -1, -1];
const FLAGS = [-1, 0, 0, 0, 0, 0, 2, 0, 2, 0, 2, 0, 0, 0, 0, 0];
/** Bad user name or password, and not authorised, in version 3 and in version 5. */
const REFUSED_LOGINS = [4, 5, 0x86, 0x87];
const HAS_CREDENTIALS = 0xc0;
const MAX_TOPIC = 1024;

/** Where the body starts, past the length of one to four bytes; -1 if that is cut off. */
function bodyStart(bytes: Uint8Array, at: number, end: number): number {
  for (let next = at + 1; next < end && next <= at + 4; next++) if (bytes[next] < 128) return next + 1;
  return -1;
}

function bodySize(bytes: Uint8Array, at: number, body: number): number {
  let size = 0;
  for (let next = body - 1; next > at; next--) size = size * 128 + (bytes[next] & 127);
  return size;
}

const namesProtocol = (bytes: Uint8Array, body: number, end: number): boolean =>
  startsWith(bytes, body, end, '\0\x04mqtt') || startsWith(bytes, body, end, '\0\x06mqisdp');

/** Keeps the rest of a long message, in later segments, from being read as new ones. */
function isMessage(bytes: Uint8Array, at: number, body: number, end: number): boolean {
  if (body < 0) return false;
  const type = bytes[at] >> 4;
  const size = bodySize(bytes, at, body);
  if (type === Type.Connect) return namesProtocol(bytes, body, end);
  if (type === Type.Publish) {
    return (bytes[at] & 6) !== 6 && body + 2 <= end && bigEndian16(bytes, body) <= Math.min(size - 2, MAX_TOPIC);
  }
  return (bytes[at] & 15) === FLAGS[type] && body + size <= end && (type !== Type.Ping || size === 0);
}

export function isMqtt({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  return isMessage(bytes, at, bodyStart(bytes, at, end), end);
}

export const isMqttConnect = (packet: Packet): boolean =>
  packet.bytes[packet.payloadStart] === Type.Connect << 4 && isMqtt(packet);

export function readMqtt({ bytes, payloadStart, payloadEnd: end }: Packet, fromClient: boolean, facts: Facts): void {
  for (let at = payloadStart; at < end;) {
    const body = bodyStart(bytes, at, end);
    if (!isMessage(bytes, at, body, end)) return;
    const type = bytes[at] >> 4;
    if (type === Type.Connect) {
      facts.request(type, -1);
      const flags = body + 3 + bytes[body + 1];
      if (flags < end && bytes[flags] & HAS_CREDENTIALS) facts.login(Login.Attempt);
    } else if (type === Type.ConnectAck && body + 2 <= end) {
      const result = bytes[body + 1];
      facts.response(Type.Connect, result !== 0);
      if (result === 0) facts.login(Login.Success);
      else if (REFUSED_LOGINS.includes(result)) facts.login(Login.Failure);
    } else if (!fromClient) facts.response(ANSWERS[type], false);
    else if (REQUESTS.includes(type)) facts.request(type, -1);
    at = body + bodySize(bytes, at, body);
  }
}
