// CoAP (RFC 7252). A request's code is its method.
import type { Packet } from '../packet.ts';
import type { Facts } from './facts.ts';
import type { Operations } from './operation.ts';

export const COAP_OPERATIONS: Operations = {
  read: { 1: 'GET', 5: 'FETCH' },
  write: { 2: 'POST', 3: 'PUT', 4: 'DELETE', 6: 'PATCH', 7: 'iPATCH' },
};

const CODE_CLASSES = [0, 2, 4, 5];

export const isCoap = ({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  at + 4 <= end && bytes[at] >> 6 === 1 && (bytes[at] & 15) <= 8 && CODE_CLASSES.includes(bytes[at + 1] >> 5);

export function readCoap(packet: Packet, _fromClient: boolean, facts: Facts): void {
  if (!isCoap(packet)) return;
  const code = packet.bytes[packet.payloadStart + 1];
  if (code >= 32) facts.response(-1, code >> 5 >= 4);
  else if (code > 0) facts.request(code, -1);
}
