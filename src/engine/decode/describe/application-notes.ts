import { formatAddressBytes } from '../address.ts';
import { APPLICATION_NAMES, identify, readApplication } from '../application/applications.ts';
import { Login, type Facts, type Text } from '../application/facts.ts';
import { describeOperation } from '../application/operations.ts';
import { serviceName } from '../application/services.ts';
import type { Packet } from '../packet.ts';

export interface ApplicationNotes {
  name: string;
  notes: [label: string, value: string][];
}

const MAX_NOTES = 40;
const DHCP_TYPES = ['BOOTP', 'Discover', 'Offer', 'Request', 'Decline', 'Ack', 'Nak', 'Release', 'Inform'];
const DNS_TYPES: Record<number, string | undefined> = {
  ...{ 1: 'A', 2: 'NS', 5: 'CNAME', 6: 'SOA', 10: 'NULL', 12: 'PTR', 15: 'MX', 16: 'TXT', 28: 'AAAA', 33: 'SRV' },
  ...{ 65: 'HTTPS', 255: 'ANY' },
};
const DNS_ERRORS = ['', 'format error', 'server failure', 'no such name', 'not implemented', 'refused'];
const LOGINS = { [Login.Attempt]: 'attempt', [Login.Failure]: 'refused', [Login.Success]: 'accepted' };

const textOf = ({ bytes, length }: Text): string => new TextDecoder().decode(bytes.subarray(0, length));

/** Without its flow, a packet's direction is told by which port is a known service, or else the lower. */
function isFromClient({ protocol, sourcePort, destinationPort }: Packet): boolean {
  const [fromService, toService] = [sourcePort, destinationPort].map((port) => serviceName(protocol, port) !== null);
  return fromService === toService ? destinationPort <= sourcePort : toService;
}

/** What the application decoders make of this packet alone. */
export function describeApplication(packet: Packet): ApplicationNotes | null {
  const application = identify(packet);
  if (!application) return null;
  const notes: ApplicationNotes['notes'] = [];
  const note = (label: string, value: string): void => void (notes.length < MAX_NOTES && notes.push([label, value]));
  const address = (at: number, size: number): string => formatAddressBytes(packet.bytes.subarray(at, at + size));
  const operation = (code: number): string => describeOperation(application, code).name;

  const facts: Facts = {
    memo: 0,
    senderName: (_, name) => note('Own name', textOf(name)),
    serverName: (_, name) => note('Server name', textOf(name)),
    addressName: (_, name, at, size) => note('Address', `${textOf(name)} is ${address(at, size)}`),
    description: (_, text) => note('Description', textOf(text)),
    dns(name, type, isResponse, code) {
      const error = isResponse && code ? ` (${DNS_ERRORS[code] ?? `error ${code}`})` : '';
      note(isResponse ? 'Response' : 'Query', `${DNS_TYPES[type] ?? `type ${type}`} ${textOf(name)}${error}`);
    },
    dhcp({ type, hostName, assignedAddressAt, routerAt, dnsServerAt }) {
      note('Message', DHCP_TYPES[type] ?? `Type ${type}`);
      if (hostName.length > 0) note('Host name', textOf(hostName));
      if (assignedAddressAt >= 0) note('Assigned address', address(assignedAddressAt, 4));
      if (routerAt >= 0) note('Router', address(routerAt, 4));
      if (dnsServerAt >= 0) note('DNS server', address(dnsServerAt, 4));
    },
    neighbourAdvertisement: (at) => note('Advertised address', address(at, 16)),
    routerAdvertisement: (_, at, bits) => at >= 0 && note('Advertised prefix', `${address(at, 16)}/${bits}`),
    login: (event) => note('Login', LOGINS[event as keyof typeof LOGINS]),
    request: (code, unit) => note('Request', operation(code) + (unit >= 0 ? `, unit ${unit}` : '')),
    response: (code, isError) => note(isError ? 'Error response' : 'Response', code >= 0 ? operation(code) : ''),
    goose: (block, state, sequence) => note('Control block', `${textOf(block)}, state ${state}, sequence ${sequence}`),
  };
  readApplication(application, packet, isFromClient(packet), facts);
  return { name: APPLICATION_NAMES[application], notes };
}
