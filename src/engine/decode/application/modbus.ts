// Modbus/TCP. A code is the function, or the function times 256 plus the sub-function where that decides the effect.
import type { Packet } from '../packet.ts';
import { bigEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';
import type { Operations } from './operation.ts';

export const MODBUS_OPERATIONS: Operations = {
  read: {
    1: 'Read coils',
    2: 'Read discrete inputs',
    3: 'Read holding registers',
    4: 'Read input registers',
    7: 'Read exception status',
    8: 'Diagnostics',
    11: 'Get event counter',
    12: 'Get event log',
    20: 'Read file record',
    24: 'Read FIFO queue',
  },
  write: {
    5: 'Write single coil',
    6: 'Write single register',
    15: 'Write multiple coils',
    16: 'Write multiple registers',
    21: 'Write file record',
    22: 'Mask write register',
    23: 'Read and write registers',
    0x0803: 'Change the ASCII delimiter',
    0x080a: 'Clear counters',
    0x0814: 'Clear the overrun counter',
    0x5a23: 'Write variables (UMAS)',
    0x5a25: 'Write coils and registers (UMAS)',
    0x5a31: 'Load a program block (UMAS)',
  },
  restart: {
    0x0801: 'Restart communications',
    0x0804: 'Force listen-only mode',
    0x5a40: 'Start the PLC (UMAS)',
    0x5a41: 'Stop the PLC (UMAS)',
  },
  enumerate: { 17: 'Report server ID', 43: 'Read device identification' },
  other: { 90: 'Schneider UMAS' },
};

const HEADER = 7;
const MAX_LENGTH = 254;
const EXCEPTION = 0x80;
const DIAGNOSTICS = 8;
const UMAS = 90;
const TELLING_SUB_FUNCTIONS = Object.values(MODBUS_OPERATIONS)
  .flatMap(Object.keys)
  .map(Number)
  .filter((code) => code > 0xff);

/** The size of the message at `at`, or 0 if there is none. */
function messageSize(bytes: Uint8Array, at: number, end: number): number {
  if (at + HEADER >= end || bigEndian16(bytes, at + 2) !== 0) return 0;
  const length = bigEndian16(bytes, at + 4);
  return length >= 2 && (length <= MAX_LENGTH || bytes[at + HEADER] === UMAS) ? 6 + length : 0;
}

export const isModbus = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  messageSize(bytes, payloadStart, payloadEnd) > 0;

/** Strict enough for any port: exactly one request to read a lawful number of coils or registers. */
export function isModbusPoll({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean {
  if (end - at !== 12 || messageSize(bytes, at, end) !== 12) return false;
  const count = bigEndian16(bytes, at + 10);
  return bytes[at + HEADER] >= 1 && bytes[at + HEADER] <= 4 && count >= 1 && count <= 2000;
}

function codeOf(bytes: Uint8Array, at: number, end: number): number {
  const code = bytes[at] & ~EXCEPTION;
  if ((bytes[at] !== DIAGNOSTICS && bytes[at] !== UMAS) || at + 3 > end) return code;
  const detailed = (code << 8) | bytes[at + 2];
  return TELLING_SUB_FUNCTIONS.includes(detailed) ? detailed : code;
}

export function readModbus({ bytes, payloadStart, payloadEnd: end }: Packet, fromClient: boolean, facts: Facts): void {
  for (let at = payloadStart, size; (size = messageSize(bytes, at, end)) > 0; at += size) {
    const code = codeOf(bytes, at + HEADER, Math.min(end, at + size));
    if (fromClient) facts.request(code, bytes[at + 6]);
    else facts.response(code, bytes[at + HEADER] >= EXCEPTION);
  }
}
