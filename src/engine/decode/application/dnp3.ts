// DNP3 (IEEE 1815). A code is the application function, or LINK plus a function of the link layer.
import type { Packet } from '../packet.ts';
import { bigEndian16, littleEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';
import type { Operations } from './operation.ts';

const LINK = 0x100;

export const DNP3_OPERATIONS: Operations = {
  read: { 1: 'Read', 23: 'Delay measurement', 28: 'Get file information' },
  write: {
    2: 'Write',
    3: 'Select',
    4: 'Operate',
    5: 'Direct operate',
    6: 'Direct operate without acknowledgement',
    7: 'Freeze',
    8: 'Freeze without acknowledgement',
    9: 'Freeze and clear',
    10: 'Freeze and clear without acknowledgement',
    11: 'Freeze at time',
    12: 'Freeze at time without acknowledgement',
    19: 'Save configuration',
    22: 'Assign class',
    27: 'Delete file',
    31: 'Activate configuration',
  },
  restart: {
    13: 'Cold restart',
    14: 'Warm restart',
    15: 'Initialise data',
    16: 'Initialise application',
    17: 'Start application',
    18: 'Stop application',
    21: 'Disable unsolicited responses',
  },
  session: {
    0: 'Confirm',
    20: 'Enable unsolicited responses',
    24: 'Record current time',
    32: 'Authenticate',
    [LINK]: 'Reset link',
    [LINK + 2]: 'Test link',
    [LINK + 9]: 'Request link status',
  },
  other: { 25: 'Open file', 26: 'Close file' },
};

const START = 0x0564;
const HEADER = 10;
const MIN_LENGTH = 5;
const FROM_MASTER = 0x80;
const PRIMARY = 0x40;
const FIRST_SEGMENT = 0x40;
const RESPONSE = 0x81;
/** Function not supported, object unknown and parameter error, in the second byte of internal indications. */
const REQUEST_ERRORS = 7;

function frameSize(bytes: Uint8Array, at: number, end: number): number {
  if (at + HEADER > end || bigEndian16(bytes, at) !== START || bytes[at + 2] < MIN_LENGTH) return 0;
  const data = bytes[at + 2] - MIN_LENGTH;
  // Each block of 16 bytes has a checksum of its own.
  return HEADER + data + 2 * ((data + 15) >> 4);
}

export const isDnp3 = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  frameSize(bytes, payloadStart, payloadEnd) > 0;

/** Strict enough for any port. */
export const isWholeDnp3Frame = ({ bytes, payloadStart, payloadEnd, payloadLength }: Packet): boolean =>
  frameSize(bytes, payloadStart, payloadEnd) === payloadLength;

export function readDnp3({ bytes, payloadStart, payloadEnd: end }: Packet, _fromClient: boolean, facts: Facts): void {
  for (let at = payloadStart, size; (size = frameSize(bytes, at, end)) > 0; at += size) {
    const control = bytes[at + 3];
    const unit = littleEndian16(bytes, at + 4);
    const data = at + HEADER;
    if (size === HEADER) {
      if (!(control & FROM_MASTER)) facts.response(-1, false);
      else if (control & PRIMARY) facts.request(LINK + (control & 15), unit);
    } else if (size >= HEADER + 5 && data + 3 <= end && bytes[data] & FIRST_SEGMENT) {
      const code = bytes[data + 2];
      if (code < RESPONSE) facts.request(code, unit);
      else facts.response(-1, data + 5 <= end && (bytes[data + 4] & REQUEST_ERRORS) !== 0);
    }
  }
}
