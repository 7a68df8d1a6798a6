// Siemens S7. A code is a job's function, USER_DATA plus a function group, or PLUS plus an S7comm-plus function.
import type { Packet } from '../packet.ts';
import { bigEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';
import { firstIsoData, readIsoData } from './iso-transport.ts';
import type { Operations } from './operation.ts';

const USER_DATA = 0x100;
const PLUS = 0x1000;

export const S7_OPERATIONS: Operations = {
  read: {
    0x04: 'Read variable',
    0x1d: 'Start upload',
    0x1e: 'Upload block',
    0x1f: 'End upload',
    [USER_DATA + 2]: 'Cyclic data',
    [PLUS + 0x4fc]: 'Read variable',
    [PLUS + 0x54c]: 'Read variables',
    [PLUS + 0x586]: 'Read variable in parts',
  },
  write: {
    0x05: 'Write variable',
    0x1a: 'Request download',
    0x1b: 'Download block',
    0x1c: 'End download',
    [PLUS + 0x4f2]: 'Set variable',
    [PLUS + 0x542]: 'Set variables',
    [PLUS + 0x57c]: 'Set variable in parts',
  },
  restart: { 0x28: 'Control the PLC', 0x29: 'Stop the PLC' },
  enumerate: { [USER_DATA + 3]: 'List blocks', [USER_DATA + 4]: 'Read system status', [PLUS + 0x4bb]: 'Explore' },
  session: {
    0xf0: 'Set up communication',
    [USER_DATA + 5]: 'Password',
    [PLUS + 0x4ca]: 'Create object',
    [PLUS + 0x4d4]: 'Delete object',
  },
  other: { [USER_DATA + 1]: 'Programmer command', [USER_DATA + 6]: 'Block transfer', [USER_DATA + 7]: 'Clock' },
};

const Protocol = { Classic: 0x32, Plus: 0x72 } as const;
const Kind = { Job: 1, Ack: 2, AckData: 3, UserData: 7 } as const;
/** In the top two bits of the byte whose other six are the function group. */
const USER_DATA_REQUEST = 1;
const WRITE = 0x05;
const ITEM_DONE = 0xff;
const DOWNLOAD_STEPS = [0x1b, 0x1c];
const PlusKind = { Request: 0x31, Response: 0x32, Notification: 0x33 } as const;
const PLUS_WITH_DIGEST = 3;

export function isS7(packet: Packet): boolean {
  const at = firstIsoData(packet);
  return at >= 0 && (packet.bytes[at] === Protocol.Classic || packet.bytes[at] === Protocol.Plus);
}

function readClassic(bytes: Uint8Array, at: number, end: number, facts: Facts): void {
  if (at + 11 > end) return;
  const kind = bytes[at + 1];
  if (kind === Kind.Job) {
    // In a download the PLC asks for each block, which makes no master of it.
    if (!DOWNLOAD_STEPS.includes(bytes[at + 10])) facts.request(bytes[at + 10], -1);
  } else if (kind === Kind.Ack || kind === Kind.AckData) {
    const code = at + 12 < end ? bytes[at + 12] : -1;
    // A write is refused item by item, under a header without an error. So is a read, which polling does all day.
    const isItemRefused = code === WRITE && at + 14 < end && bytes[at + 14] !== ITEM_DONE;
    if (DOWNLOAD_STEPS.includes(code)) facts.request(code, -1);
    else facts.response(code, bytes[at + 10] !== 0 || isItemRefused);
  } else if (kind === Kind.UserData && at + 16 <= end) {
    const code = USER_DATA + (bytes[at + 15] & 0x3f);
    if (bytes[at + 15] >> 6 === USER_DATA_REQUEST) facts.request(code, -1);
    else facts.response(code, bigEndian16(bytes, at + 6) >= 12 && at + 22 <= end && bigEndian16(bytes, at + 20) !== 0);
  }
}

function readPlus(bytes: Uint8Array, start: number, end: number, facts: Facts): void {
  if (start + 5 > end) return;
  const at = start + 4 + (bytes[start + 1] === PLUS_WITH_DIGEST ? 1 + bytes[start + 4] : 0);
  if (at + 5 > end) return;
  const code = PLUS + (bigEndian16(bytes, at + 3) & 0xfff);
  if (bytes[at] === PlusKind.Request) facts.request(code, -1);
  else if (bytes[at] === PlusKind.Response) facts.response(code, false);
  else if (bytes[at] === PlusKind.Notification) facts.response(-1, false);
}

function readMessage(bytes: Uint8Array, at: number, end: number, facts: Facts): void {
  if (bytes[at] === Protocol.Classic) readClassic(bytes, at, end, facts);
  else if (bytes[at] === Protocol.Plus) readPlus(bytes, at, end, facts);
}

export function readS7(packet: Packet, _fromClient: boolean, facts: Facts): void {
  readIsoData(packet, facts, readMessage);
}
