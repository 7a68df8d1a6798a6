// Changes to a capture's records that must not change its verdict.
import type { TestRecord } from '../../capture/testing/containers.ts';

const ETHER_TYPE = { Ipv4: 0x0800, Arp: 0x0806 } as const;

/** Moves an IPv4 address to another network of the same kind; 192.168.0.13 goes to 10.77.0.13. */
export function renumberAddress(address: string): string {
  const bytes = Buffer.from(address.split('.').map(Number));
  if (bytes.length === 4) renumberAt(bytes, 0);
  return bytes.length === 4 ? bytes.join('.') : address;
}

function renumberAt(bytes: Buffer, at: number): void {
  if (bytes[at] === 192 && bytes[at + 1] === 168) bytes.set([10, 77], at);
  else if (bytes[at] === 10) bytes[at + 1] ^= 0x80;
  else if (bytes[at] >= 16 && bytes[at] < 96) bytes[at + 1] ^= 0x55;
}

function headerSum(frame: Buffer): number {
  let sum = 0;
  for (let at = 14; at < 34; at += 2) sum += frame.readUInt16BE(at);
  return sum % 0xffff;
}

/** Renumbers IPv4 and ARP headers over Ethernet. A checksum stays as right or as wrong as it was. */
export function renumbered(record: TestRecord): TestRecord {
  const frame = Buffer.from(record.data);
  const type = frame.length >= 42 ? frame.readUInt16BE(12) : 0;
  if (type === ETHER_TYPE.Arp) for (const at of [28, 38]) renumberAt(frame, at);
  if (type === ETHER_TYPE.Ipv4) {
    const before = headerSum(frame);
    for (const at of [26, 30]) renumberAt(frame, at);
    frame.writeUInt16BE((frame.readUInt16BE(24) + before - headerSum(frame) + 0xffff) % 0xffff, 24);
  }
  return { ...record, data: frame };
}

export function shifted(records: TestRecord[], seconds: number): TestRecord[] {
  const nanoseconds = Math.round((seconds - Math.floor(seconds)) * 1e6) * 1000;
  return records.map((record) => {
    const total = (record.nanoseconds ?? 0) + nanoseconds;
    return {
      ...record,
      seconds: record.seconds + Math.floor(seconds) + Math.floor(total / 1e9),
      nanoseconds: total % 1e9,
    };
  });
}

/** Both as one capture, the guest starting a few seconds into the host. */
export const merged = (host: TestRecord[], guest: TestRecord[]): TestRecord[] =>
  [...host, ...shifted(guest, host[0].seconds + 5 - guest[0].seconds)].sort(
    (a, b) => a.seconds - b.seconds || (a.nanoseconds ?? 0) - (b.nanoseconds ?? 0),
  );
