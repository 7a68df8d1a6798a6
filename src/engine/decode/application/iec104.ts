// IEC 60870-5-104. A code is the ASDU's type, or CONTROL plus the first byte of an unnumbered frame.
import type { Packet } from '../packet.ts';
import { littleEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';
import type { Operations } from './operation.ts';

const CONTROL = 0x100;

export const IEC104_OPERATIONS: Operations = {
  read: { 100: 'Interrogation', 101: 'Counter interrogation', 102: 'Read' },
  write: {
    45: 'Single command',
    46: 'Double command',
    47: 'Regulating step command',
    48: 'Set-point, normalised',
    49: 'Set-point, scaled',
    50: 'Set-point, floating point',
    51: 'Bit string command',
    58: 'Single command with time',
    59: 'Double command with time',
    60: 'Regulating step command with time',
    61: 'Set-point with time, normalised',
    62: 'Set-point with time, scaled',
    63: 'Set-point with time, floating point',
    64: 'Bit string command with time',
    110: 'Load parameter, normalised',
    111: 'Load parameter, scaled',
    112: 'Load parameter, floating point',
    113: 'Activate parameter',
  },
  restart: { 105: 'Reset process' },
  session: {
    103: 'Clock synchronisation',
    104: 'Test',
    107: 'Test with time',
    [CONTROL + 0x07]: 'Start data transfer',
    [CONTROL + 0x13]: 'Stop data transfer',
    [CONTROL + 0x43]: 'Test frame',
  },
};

const START = 0x68;
const HEADER = 6;
const ACTIVATIONS = 0x54;
const NEGATIVE = 0x40;
const Cause = { Request: 5, Activation: 6, Deactivation: 8, FirstUnknown: 44, LastUnknown: 47 } as const;

const isCommand = (type: number): boolean => (type >= 45 && type <= 69) || (type >= 100 && type <= 119);

const frameSize = (bytes: Uint8Array, at: number, end: number): number =>
  at + HEADER <= end && bytes[at] === START && bytes[at + 1] >= 4 ? bytes[at + 1] + 2 : 0;

export const isIec104 = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  frameSize(bytes, payloadStart, payloadEnd) > 0;

/** Strict enough for any port: the frame that opens every connection. */
export const startsIec104 = ({ bytes, view, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  end - at === HEADER && frameSize(bytes, at, end) === HEADER && view.getInt32(at + 2) === 0x07000000;

function readAsdu(bytes: Uint8Array, at: number, facts: Facts): void {
  const type = bytes[at];
  const cause = bytes[at + 2] & 0x3f;
  const isAsked = cause === Cause.Activation || cause === Cause.Deactivation || cause === Cause.Request;
  if (isCommand(type) && isAsked) return facts.request(type, littleEndian16(bytes, at + 4));
  const isUnknown = cause >= Cause.FirstUnknown && cause <= Cause.LastUnknown;
  facts.response(isCommand(type) ? type : -1, isUnknown || (bytes[at + 2] & NEGATIVE) !== 0);
}

export function readIec104({ bytes, payloadStart, payloadEnd: end }: Packet, fromClient: boolean, facts: Facts): void {
  for (let at = payloadStart, size; (size = frameSize(bytes, at, end)) > 0; at += size) {
    const control = bytes[at + 2];
    if ((control & 3) === 3) {
      // Either side may test the link, which makes no master of an outstation.
      if (fromClient && control & ACTIVATIONS) facts.request(CONTROL + control, -1);
      else if (!fromClient) facts.response(-1, false);
    } else if (!(control & 1) && size >= HEADER + 6 && at + HEADER + 6 <= end) readAsdu(bytes, at + HEADER, facts);
  }
}
