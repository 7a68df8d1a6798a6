// DNS and its relatives, NetBIOS and DHCP.
import { hex, join, sized16, sized8, u16, u32, zeros } from '../wire/bytes.ts';
import type { Host } from '../wire/host.ts';

export const Dns = { A: 1, Null: 10, Ptr: 12, Txt: 16, Aaaa: 28, Any: 255 } as const;
export const NO_SUCH_NAME = 3;
export const Dhcp = { Discover: 1, Offer: 2, Request: 3, Ack: 5 } as const;

const FIRST_QUESTION = hex('c00c');

const dnsName = (name: string): Buffer => join(...name.split('.').map((label) => sized8(label)), 0);
const record = (name: Buffer, type: number, data: Buffer): Buffer =>
  join(name, u16(type), u16(1), u32(300), sized16(data));

export const dnsQuery = (id: number, name: string, type: number): Buffer =>
  join(u16(id), hex('0100 0001 0000 0000 0000'), dnsName(name), u16(type), u16(1));

/** As DNS, without the flag that asks for recursion. */
export const llmnrQuery = (id: number, name: string): Buffer => dnsQuery(id, name, Dns.A).fill(0, 2, 3);

export function dnsAnswer(query: Buffer, type: number, answers: Buffer[], responseCode = 0): Buffer {
  const records = answers.map((data) => record(FIRST_QUESTION, type, data));
  return join(
    query.subarray(0, 2),
    0x81,
    0x80 | responseCode,
    u16(1),
    u16(answers.length),
    zeros(4),
    query.subarray(12),
    ...records,
  );
}

export function mdnsAnnouncement(host: Host, service: string): Buffer {
  const pointer = record(dnsName(`${service}.local`), Dns.Ptr, dnsName(`${host.name}.${service}.local`));
  return join(hex('0000 8400 0000 0002 0000 0000'), pointer, record(dnsName(`${host.name}.local`), Dns.A, host.ip));
}

export function netbiosRegistration(id: number, host: Host): Buffer {
  const padded = Buffer.alloc(15, ' ');
  padded.write(host.name.toUpperCase());
  const name = join(sized8(...[...padded, 0].flatMap((byte) => [65 + (byte >> 4), 65 + (byte & 15)])), 0);
  return join(
    u16(id),
    hex('2910 0001 0000 0000 0001'),
    name,
    hex('0020 0001'),
    record(FIRST_QUESTION, 0x20, join(zeros(2), host.ip)),
  );
}

function bootp(operation: number, id: number, assigned: Buffer, client: Host, options: Buffer): Buffer {
  return join(
    operation,
    1,
    6,
    0,
    u32(id),
    zeros(8),
    assigned,
    zeros(8),
    client.mac,
    zeros(202),
    hex('63825363'),
    options,
    255,
  );
}

export function dhcpRequest(type: number, id: number, client: Host, vendorClass: string): Buffer {
  const options = join(
    53,
    1,
    type,
    50,
    sized8(client.ip),
    12,
    sized8(client.name),
    60,
    sized8(vendorClass),
    55,
    sized8(1, 3, 6),
  );
  return bootp(1, id, zeros(4), client, options);
}

/** The server names itself as the router and the resolver. */
export function dhcpReply(type: number, id: number, client: Host, server: Host, bits: number): Buffer {
  const itself = sized8(server.ip);
  const options = join(
    53,
    1,
    type,
    54,
    itself,
    51,
    sized8(u32(86400)),
    1,
    sized8(u32(-1 << (32 - bits))),
    3,
    itself,
    6,
    itself,
  );
  return bootp(2, id, client.ip, client, options);
}
