// MMS (ISO 9506) as IEC 61850 uses it. A code is the number of a confirmed service, or INITIATE or CONCLUDE.
import type { Packet } from '../packet.ts';
import { contentStart, elementEnd, enter, tagNumber } from './ber.ts';
import { startsWith } from './bytes.ts';
import type { Facts } from './facts.ts';
import { firstIsoData, readIsoData } from './iso-transport.ts';
import type { Operations } from './operation.ts';

const INITIATE = 0x100;
const CONCLUDE = 0x101;

export const MMS_OPERATIONS: Operations = {
  read: { 0: 'Status', 4: 'Read', 65: 'Read journal', 72: 'Open file', 73: 'Read file', 74: 'Close file' },
  write: {
    5: 'Write',
    11: 'Define data set',
    13: 'Delete data set',
    26: 'Start download',
    27: 'Download segment',
    28: 'End download',
    32: 'Request download',
    34: 'Load domain',
    36: 'Delete domain',
    46: 'Obtain file',
    75: 'Rename file',
    76: 'Delete file',
  },
  restart: { 40: 'Start program', 41: 'Stop program', 42: 'Resume program', 43: 'Reset program', 44: 'Kill program' },
  enumerate: {
    1: 'Get name list',
    2: 'Identify',
    6: 'Get variable attributes',
    12: 'Get data set attributes',
    37: 'Get domain attributes',
    71: 'Get capability list',
    77: 'List files',
  },
  session: { [INITIATE]: 'Initiate', [CONCLUDE]: 'Conclude' },
};

const Session = { Connect: 13, Accept: 14 } as const;
/** The session layer's "give tokens" and "data transfer", which precede all data. */
const SESSION_DATA = '\x01\0\x01\0';
const Pdu = { Request: 0xa0, Response: 0xa1, Error: 0xa2, Report: 0xa3, Reject: 0xa4, Conclude: 0x8b } as const;

const WRITE = 5;
const WRITE_FAILURE = 0x80;
/** In a download the device asks for each segment, and the client answers with it. */
const DOWNLOAD_STEPS = [27, 28];

export function isMms(packet: Packet): boolean {
  const at = firstIsoData(packet);
  const { bytes, payloadEnd } = packet;
  return at >= 0 && (bytes[at] === Session.Connect || startsWith(bytes, at, payloadEnd, SESSION_DATA));
}

/** Through the presentation layer: its user data, the list of values, the context's number, the value. */
function pduStart(bytes: Uint8Array, at: number, end: number): number {
  const context = enter(bytes, enter(bytes, at, end, 0x61), end, 0x30);
  return enter(bytes, elementEnd(bytes, context, end), end, 0xa0);
}

function readConfirmed(bytes: Uint8Array, pdu: number, end: number, facts: Facts): void {
  const at = elementEnd(bytes, contentStart(bytes, pdu, end), end);
  const service = at >= 0 && at + 2 <= end ? tagNumber(bytes, at) : -1;
  const isRequest = bytes[pdu] === Pdu.Request;
  if (isRequest !== DOWNLOAD_STEPS.includes(service)) {
    if (service >= 0) facts.request(service, -1);
  } else if (!isRequest) {
    // A refused write is an ordinary response, with a failure for the variable.
    facts.response(service, service === WRITE && enter(bytes, contentStart(bytes, at, end), end, WRITE_FAILURE) >= 0);
  }
}

function readMessage(bytes: Uint8Array, at: number, end: number, facts: Facts): void {
  if (bytes[at] === Session.Connect) return facts.request(INITIATE, -1);
  if (bytes[at] === Session.Accept) return facts.response(INITIATE, false);
  const pdu = startsWith(bytes, at, end, SESSION_DATA) ? pduStart(bytes, at + SESSION_DATA.length, end) : -1;
  if (pdu < 0 || pdu >= end) return;
  const kind = bytes[pdu];
  if (kind === Pdu.Request || kind === Pdu.Response) readConfirmed(bytes, pdu, end, facts);
  else if (kind === Pdu.Conclude) facts.request(CONCLUDE, -1);
  else if (kind === Pdu.Report) facts.response(-1, false);
  else if (kind === Pdu.Error || kind === Pdu.Reject) facts.response(-1, true);
}

export function readMms(packet: Packet, _fromClient: boolean, facts: Facts): void {
  readIsoData(packet, facts, readMessage);
}
