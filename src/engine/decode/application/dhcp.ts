// DHCP for IPv4 (RFC 2131 and 2132).
import type { Packet } from '../packet.ts';
import { copyText, newText } from './bytes.ts';
import type { DhcpMessage, Facts } from './facts.ts';

const Field = { AssignedAddress: 16, Relay: 24, ClientMac: 28, Cookie: 236, Options: 240 } as const;
const Option = { Pad: 0, Mask: 1, Router: 3, DnsServer: 6, HostName: 12, Type: 53, VendorClass: 60, End: 255 } as const;
const COOKIE = 0x63825363;
const BOOT_REQUEST = 1;

const vendorClass = newText();
const message: DhcpMessage = {
  type: 0,
  clientMacAt: -1,
  assignedAddressAt: -1,
  maskAt: -1,
  routerAt: -1,
  dnsServerAt: -1,
  hostName: newText(),
};

export const isDhcp = ({ view, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  at + Field.Options <= end && view.getInt32(at + Field.Cookie) === COOKIE;

function readOption(bytes: Uint8Array, option: number, at: number, size: number, isRequest: boolean): void {
  if (option === Option.Type && size >= 1) message.type = bytes[at];
  else if (option === Option.Mask && size >= 4) message.maskAt = at;
  else if (option === Option.Router && size >= 4) message.routerAt = at;
  else if (option === Option.DnsServer && size >= 4) message.dnsServerAt = at;
  else if (option === Option.HostName && isRequest) copyText(bytes, at, at + size, message.hostName);
  else if (option === Option.VendorClass && isRequest) copyText(bytes, at, at + size, vendorClass);
}

export function readDhcp(packet: Packet, _fromClient: boolean, facts: Facts): void {
  if (!isDhcp(packet)) return;
  const { bytes, view, payloadStart: start, payloadEnd: end } = packet;
  message.type = message.hostName.length = vendorClass.length = 0;
  message.maskAt = message.routerAt = message.dnsServerAt = -1;
  message.clientMacAt = bytes[start + 2] === 6 ? start + Field.ClientMac : -1;
  message.assignedAddressAt = view.getInt32(start + Field.AssignedAddress) ? start + Field.AssignedAddress : -1;

  let at = start + Field.Options;
  while (at + 2 <= end && bytes[at] !== Option.End) {
    if (bytes[at] === Option.Pad) {
      at++;
      continue;
    }
    const size = bytes[at + 1];
    if (at + 2 + size > end) break;
    readOption(bytes, bytes[at], at + 2, size, bytes[start] === BOOT_REQUEST);
    at += 2 + size;
  }
  facts.dhcp(message);
  const isRelayed = view.getInt32(start + Field.Relay) !== 0;
  if (vendorClass.length > 0 && !isRelayed) facts.description('DHCP', vendorClass);
}
