// GOOSE (IEC 61850-8-1), carried directly in Ethernet frames.
import type { Packet } from '../packet.ts';
import { contentStart, elementEnd, enter, readUnsigned } from './ber.ts';
import { copyText, newText } from './bytes.ts';
import type { Facts } from './facts.ts';

const HEADER = 8;
const Tag = { Pdu: 0x61, ControlBlock: 0x80, StateNumber: 0x85, SequenceNumber: 0x86 } as const;

const controlBlock = newText();

export function readGoose({ bytes, payloadStart, payloadEnd: end }: Packet, _fromClient: boolean, facts: Facts): void {
  controlBlock.length = 0;
  let stateNumber = -1;
  let at = enter(bytes, payloadStart + HEADER, end, Tag.Pdu);
  for (let next; (next = elementEnd(bytes, at, end)) >= 0; at = next) {
    const content = contentStart(bytes, at, end);
    if (bytes[at] === Tag.ControlBlock) copyText(bytes, content, next, controlBlock);
    else if (bytes[at] === Tag.StateNumber) stateNumber = readUnsigned(bytes, content, next);
    else if (bytes[at] === Tag.SequenceNumber && stateNumber >= 0) {
      return facts.goose(controlBlock, stateNumber, readUnsigned(bytes, content, next));
    }
  }
}
