// UPnP discovery. Only announcements and answers describe the sender; a search describes what it wants.
import type { Packet } from '../packet.ts';
import { contains, copyText, lineEnd, newText, nextLine, startingWord } from './bytes.ts';
import type { Facts } from './facts.ts';

const OPENINGS = ['m-search * http/', 'notify * http/', 'http/1.1 200'];
const HEADERS = ['server:', 'nt:', 'st:'];
const text = newText();

export const isSsdp = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  startingWord(bytes, payloadStart, payloadEnd, OPENINGS) >= 0;

export function readSsdp({ bytes, payloadStart, payloadEnd: end }: Packet, _fromClient: boolean, facts: Facts): void {
  if (startingWord(bytes, payloadStart, end, OPENINGS) < 1) return;
  for (let at = nextLine(bytes, payloadStart, end); at < end; at = nextLine(bytes, at, end)) {
    const header = startingWord(bytes, at, end, HEADERS);
    if (header < 0) continue;
    copyText(bytes, at + HEADERS[header].length, lineEnd(bytes, at, end), text);
    const isTelling = header === 0 ? text.length > 0 : contains(text.bytes, 0, text.length, ':device:');
    if (isTelling) facts.description('SSDP', text);
  }
}
