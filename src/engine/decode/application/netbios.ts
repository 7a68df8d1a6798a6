// The NetBIOS name and datagram services (RFC 1002).
import type { Packet } from '../packet.ts';
import { bigEndian16, copyText, isSourceAddress, newText, startsWith, usesPort } from './bytes.ts';
import { DNS_HEADER, recordData, recordSize, recordType, skipQuestions } from './dns.ts';
import type { Facts } from './facts.ts';

const DATAGRAM_PORT = 138;
const DATAGRAM_HEADER = 14;
const NAME_SIZE = 16;
const RecordType = { Name: 0x20, Status: 0x21 } as const;
const GROUP = 0x80;
/** Registration, both refreshes and multi-homed registration. */
const CLAIMING_OPCODES = [5, 8, 9, 15];
const WORKSTATION = 0x00;
const FILE_SERVER = 0x20;

const decoded = new Uint8Array(NAME_SIZE);
const name = newText();

/** The last byte tells a machine's name from a user's or a browser election's. */
function takeMachineName(bytes: Uint8Array, at: number): boolean {
  const suffix = bytes[at + NAME_SIZE - 1];
  if (suffix !== WORKSTATION && suffix !== FILE_SERVER) return false;
  return copyText(bytes, at, at + NAME_SIZE - 1, name).length > 0 && !startsWith(name.bytes, 0, name.length, '*');
}

function takeEncodedName(bytes: Uint8Array, at: number, end: number): boolean {
  if (at + 1 + NAME_SIZE * 2 > end || bytes[at] !== NAME_SIZE * 2) return false;
  for (let index = 0; index < NAME_SIZE; index++) {
    const high = bytes[at + 1 + index * 2] - 65;
    const low = bytes[at + 2 + index * 2] - 65;
    if ((high | low) & ~15) return false;
    decoded[index] = (high << 4) | low;
  }
  return takeMachineName(decoded, 0);
}

function readNodeStatus(bytes: Uint8Array, data: number, end: number, facts: Facts): void {
  for (let at = data + 1, left = bytes[data]; at + NAME_SIZE + 2 <= end && left > 0; at += NAME_SIZE + 2, left--) {
    if (!(bytes[at + NAME_SIZE] & GROUP) && takeMachineName(bytes, at)) return facts.senderName('NetBIOS', name);
  }
}

function readNameService(packet: Packet, facts: Facts): void {
  const { bytes, payloadStart: message, payloadEnd: end } = packet;
  if (message + DNS_HEADER > end) return;
  const opcode = (bytes[message + 2] >> 3) & 15;
  const isResponse = bytes[message + 2] >= 0x80;
  const isAnswer = isResponse && opcode === 0 && (bigEndian16(bytes, message + 2) & 15) === 0;
  if (!isAnswer && (isResponse || !CLAIMING_OPCODES.includes(opcode))) return;

  const data = recordData(bytes, skipQuestions(bytes, message, end), end);
  if (data < 0 || recordSize(bytes, data) < 6) return;
  const type = recordType(bytes, data);
  if (type === RecordType.Status) return readNodeStatus(bytes, data, data + recordSize(bytes, data), facts);
  if (type !== RecordType.Name || bytes[data] & GROUP || !takeEncodedName(bytes, message + DNS_HEADER, end)) return;
  // A name server answers for others.
  if (isSourceAddress(packet, data + 2, 4)) facts.senderName('NetBIOS', name);
  else facts.addressName('NetBIOS', name, data + 2, 4);
}

export function readNetbios(packet: Packet, _fromClient: boolean, facts: Facts): void {
  if (!usesPort(packet, DATAGRAM_PORT)) return readNameService(packet, facts);
  const { bytes, payloadStart: at, payloadEnd: end } = packet;
  if (takeEncodedName(bytes, at + DATAGRAM_HEADER, end) && isSourceAddress(packet, at + 4, 4)) {
    facts.senderName('NetBIOS', name);
  }
}
