// EtherNet/IP and the CIP messages inside it. A code is a CIP service, plus an offset for the kind of object where
// that changes the service's meaning, COMMAND plus an encapsulation command, or PCCC plus a function of the older
// Allen-Bradley protocol that CIP carries to MicroLogix, SLC and PLC-5 controllers.
import type { Packet } from '../packet.ts';
import { littleEndian16 } from './bytes.ts';
import type { Facts } from './facts.ts';
import type { Operations } from './operation.ts';

const COMMAND = 0x100;
const CONNECTION = 0x200;
const TAG = 0x300;
const PCCC = 0x400;

export const ETHERNET_IP_OPERATIONS: Operations = {
  read: {
    0x01: 'Get all attributes',
    0x03: 'Get attribute list',
    0x0e: 'Get attribute',
    0x18: 'Get member',
    [PCCC + 0x01]: 'Read words (PCCC)',
    [PCCC + 0x68]: 'Typed read (PCCC)',
    [PCCC + 0xa1]: 'Read elements (PCCC)',
    [PCCC + 0xa2]: 'Read sub-elements (PCCC)',
    [TAG + 0x4c]: 'Read tag',
    [TAG + 0x52]: 'Read tag in parts',
  },
  write: {
    0x02: 'Set all attributes',
    0x04: 'Set attribute list',
    0x10: 'Set attribute',
    0x0d: 'Apply attributes',
    0x15: 'Restore',
    0x19: 'Set member',
    0x1a: 'Insert member',
    0x1b: 'Remove member',
    [PCCC + 0x00]: 'Write words (PCCC)',
    [PCCC + 0x26]: 'Modify bits (PCCC)',
    [PCCC + 0x50]: 'Request download (PCCC)',
    [PCCC + 0x67]: 'Typed write (PCCC)',
    [PCCC + 0xa9]: 'Write elements (PCCC)',
    [PCCC + 0xaa]: 'Write sub-elements (PCCC)',
    [PCCC + 0xab]: 'Masked write (PCCC)',
    // Programming tools change the mode there and back as a matter of course, so these are no restarts.
    [PCCC + 0x3a]: 'Set the mode (PCCC)',
    [PCCC + 0x80]: 'Change the mode (PCCC)',
    [TAG + 0x4d]: 'Write tag',
    [TAG + 0x4e]: 'Modify tag',
    [TAG + 0x53]: 'Write tag in parts',
  },
  restart: { 0x05: 'Reset', 0x06: 'Start', 0x07: 'Stop' },
  enumerate: {
    [COMMAND + 0x04]: 'List services',
    [COMMAND + 0x63]: 'List identity',
    [COMMAND + 0x64]: 'List interfaces',
    [TAG + 0x55]: 'List tags',
  },
  session: {
    [COMMAND + 0x65]: 'Register session',
    [COMMAND + 0x66]: 'Unregister session',
    [CONNECTION + 0x4e]: 'Close connection',
    [CONNECTION + 0x54]: 'Open connection',
    [CONNECTION + 0x5b]: 'Open large connection',
  },
  other: { 0x08: 'Create object', 0x09: 'Delete object' },
};

const HEADER = 24;
const carriesData = (command: number): boolean => command === 0x6f || command === 0x70;
const isCommand = (command: number): boolean =>
  carriesData(command) || command === 0x04 || (command >= 0x63 && command <= 0x66);
const Item = { Connected: 0xb1, Unconnected: 0xb2 } as const;
const Service = { Multiple: 0x0a, FirstObjectSpecific: 0x4b, ExecutePccc: 0x4b, Reply: 0x80 } as const;
const UNCONNECTED_SEND = CONNECTION + 0x52;
const Path = { ConnectionManager: 0x0620, PcccClass: 0x6720, SymbolClass: 0x6b20, Symbol: 0x91 } as const;
const PCCC_WITH_FUNCTION = 0x0f;
const REGISTER_SESSION = 0x65;
const PARTIAL_TRANSFER = 6;
const MAX_NESTING = 2;

const messageSize = (bytes: Uint8Array, at: number, end: number): number =>
  at + HEADER <= end && isCommand(littleEndian16(bytes, at)) ? HEADER + littleEndian16(bytes, at + 2) : 0;

export const isEthernetIp = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  messageSize(bytes, payloadStart, payloadEnd) > 0;

/** After the path: who asks, with its own length; then a command, a status, a transaction number and the function. */
function pcccCode(bytes: Uint8Array, at: number, end: number): number {
  const data = at + 2 + bytes[at + 1] * 2;
  const command = data < end ? data + bytes[data] : end;
  return command + 5 <= end && bytes[command] === PCCC_WITH_FUNCTION ? PCCC + bytes[command + 4] : Service.ExecutePccc;
}

function serviceCode(bytes: Uint8Array, at: number, end: number): number {
  const path = littleEndian16(bytes, at + 2);
  if (bytes[at] < Service.FirstObjectSpecific) return bytes[at];
  if (path === Path.PcccClass && bytes[at] === Service.ExecutePccc) return pcccCode(bytes, at, end);
  if (path === Path.ConnectionManager) return CONNECTION + bytes[at];
  return path === Path.SymbolClass || bytes[at + 2] === Path.Symbol ? TAG + bytes[at] : bytes[at];
}

function readCip(bytes: Uint8Array, at: number, end: number, depth: number, facts: Facts): void {
  if (at + 4 > end || depth > MAX_NESTING) return;
  if (bytes[at] & Service.Reply) return facts.response(-1, bytes[at + 2] !== 0 && bytes[at + 2] !== PARTIAL_TRANSFER);
  const code = serviceCode(bytes, at, end);
  const data = at + 2 + bytes[at + 1] * 2;
  if (code === UNCONNECTED_SEND) return readCip(bytes, data + 4, end, depth + 1, facts);
  if (code !== Service.Multiple) return facts.request(code, -1);
  if (data + 2 > end) return;
  const offsetsEnd = Math.min(end, data + 2 + littleEndian16(bytes, data) * 2);
  for (let offset = data + 2; offset + 2 <= offsetsEnd; offset += 2) {
    const inner = data + littleEndian16(bytes, offset);
    if (inner + 4 <= end) facts.request(serviceCode(bytes, inner, end), -1);
  }
}

function readItems(bytes: Uint8Array, at: number, end: number, facts: Facts): void {
  for (; at + 4 <= end; at += 4 + littleEndian16(bytes, at + 2)) {
    const type = littleEndian16(bytes, at);
    if (type === Item.Unconnected) return readCip(bytes, at + 4, end, 0, facts);
    if (type === Item.Connected) return readCip(bytes, at + 6, end, 0, facts);
  }
}

export function readEthernetIp(packet: Packet, fromClient: boolean, facts: Facts): void {
  const { bytes, payloadStart, payloadEnd: end } = packet;
  for (let at = payloadStart, size; (size = messageSize(bytes, at, end)) > 0; at += size) {
    const command = bytes[at];
    const isError = littleEndian16(bytes, at + 8) !== 0;
    if (isError) facts.response(-1, true);
    else if (carriesData(command)) readItems(bytes, at + HEADER + 8, Math.min(end, at + size), facts);
    // An answer to a broadcast opens a flow of its own, but a request to list anything has no body.
    else if (fromClient && (size === HEADER || command === REGISTER_SESSION)) facts.request(COMMAND + command, -1);
    else facts.response(COMMAND + command, false);
  }
}
