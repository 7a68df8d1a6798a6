// BACnet/IP (ASHRAE 135). A code is a confirmed service, or UNCONFIRMED plus an unconfirmed one.
import type { Packet } from '../packet.ts';
import { bigEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';
import type { Operations } from './operation.ts';

const UNCONFIRMED = 0x100;

export const BACNET_OPERATIONS: Operations = {
  read: {
    3: 'Get alarm summary',
    4: 'Get enrolment summary',
    5: 'Subscribe to changes',
    6: 'Read file',
    12: 'Read property',
    14: 'Read properties',
    26: 'Read range',
    28: 'Subscribe to a property',
    29: 'Get event information',
    30: 'Subscribe to properties',
  },
  write: {
    0: 'Acknowledge alarm',
    7: 'Write file',
    8: 'Add list element',
    9: 'Remove list element',
    10: 'Create object',
    11: 'Delete object',
    15: 'Write property',
    16: 'Write properties',
    27: 'Life safety operation',
    [UNCONFIRMED + 10]: 'Write group',
  },
  restart: { 17: 'Control communication', 20: 'Reinitialise device' },
  enumerate: { [UNCONFIRMED + 7]: 'Who-Has', [UNCONFIRMED + 8]: 'Who-Is' },
  session: { [UNCONFIRMED + 6]: 'Time synchronisation', [UNCONFIRMED + 9]: 'UTC time synchronisation' },
};

const BACNET_IP = 0x81;
const Link = { Forwarded: 4, Distribute: 9, Broadcast: 11, Last: 12 } as const;
const Control = { NetworkMessage: 0x80, Destination: 0x20, Source: 0x08 } as const;
const Pdu = { Confirmed: 0, Unconfirmed: 1, SimpleAck: 2, ComplexAck: 3, Error: 5 } as const;
const SEGMENTED = 0x08;
/** Sent as requests, but they are reports: notifications of changes, events and audits, I-Am and I-Have. */
const REPORTS = [1, 2, 31, 32, ...[0, 1, 2, 3, 11, 12].map((service) => UNCONFIRMED + service)];

export const isBacnet = ({ bytes, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean =>
  at + 4 <= end &&
  bytes[at] === BACNET_IP &&
  bytes[at + 1] <= Link.Last &&
  bigEndian16(bytes, at + 2) === payloadLength;

/** Past the link and network layers, or `end` if no application message follows. */
function applicationStart(bytes: Uint8Array, start: number, end: number): number {
  const link = bytes[start + 1];
  if (link !== Link.Forwarded && (link < Link.Distribute || link > Link.Broadcast)) return end;
  let at = start + (link === Link.Forwarded ? 10 : 4) + 2;
  if (at > end || bytes[at - 1] & Control.NetworkMessage) return end;
  const control = bytes[at - 1];
  if (control & Control.Destination) at = at + 3 <= end ? at + 3 + bytes[at + 2] : end;
  if (control & Control.Source) at = at + 3 <= end ? at + 3 + bytes[at + 2] : end;
  return control & Control.Destination ? at + 1 : at;
}

export function readBacnet(packet: Packet, _fromClient: boolean, facts: Facts): void {
  if (!isBacnet(packet)) return;
  const { bytes, payloadStart, payloadEnd: end } = packet;
  const at = applicationStart(bytes, payloadStart, end);
  if (at + 2 > end) return;
  const kind = bytes[at] >> 4;
  if (kind >= Pdu.Error) return facts.response(kind === Pdu.Error && at + 2 < end ? bytes[at + 2] : -1, true);
  const segmentFields = bytes[at] & SEGMENTED ? 2 : 0;
  const service = at + segmentFields + (kind === Pdu.Confirmed ? 3 : kind === Pdu.Unconfirmed ? 1 : 2);
  if (kind > Pdu.ComplexAck || service >= end) return;
  const code = bytes[service] + (kind === Pdu.Unconfirmed ? UNCONFIRMED : 0);
  if (kind >= Pdu.SimpleAck) facts.response(code, false);
  else if (REPORTS.includes(code)) facts.response(-1, false);
  else facts.request(code, -1);
}
