import { copyAddress, formatAddressBytes } from '../address.ts';
import { IpProtocol, Layer3, Packet, SOURCE } from '../packet.ts';
import { Login, type Facts, type Text } from './facts.ts';
import { describeOperation } from './operations.ts';
import { readApplication } from './applications.ts';

export const SENDER = Buffer.from([192, 168, 1, 20]);
const MARGIN = 64;

export interface Envelope {
  protocol?: number;
  from?: number;
  to?: number;
  icmpType?: number;
  /** What lies around the payload in the read buffer. */
  filler?: number;
}

export function packetOf(payload: Uint8Array | string, envelope: Envelope = {}): Packet {
  const { protocol = IpProtocol.Tcp, from = 50000, to = 50001, icmpType = 0, filler = 0 } = envelope;
  const body = Buffer.from(payload);
  const packet = new Packet();
  packet.bytes = new Uint8Array(body.length + 2 * MARGIN).fill(filler, MARGIN);
  packet.bytes.set(body, MARGIN);
  packet.view = new DataView(packet.bytes.buffer);
  copyAddress(new DataView(Uint8Array.from(SENDER).buffer), 0, 4, packet.addresses, SOURCE);
  return Object.assign(packet, {
    layer3: Layer3.Ipv4,
    hasTransport: true,
    protocol,
    sourcePort: from,
    destinationPort: to,
    icmpType,
    payloadStart: MARGIN,
    payloadEnd: MARGIN + body.length,
    payloadLength: body.length,
  });
}

/** What a packet says, a line for each fact. Throws if a fact points outside the payload. */
export function factsOf(application: number, packet: Packet, fromClient = true, flow = { memo: 0 }): string[] {
  const lines: string[] = [];
  const say = (...words: unknown[]): void => void lines.push(words.join(' '));
  const text = ({ bytes, length }: Text): string => Buffer.from(bytes.buffer, 0, length).toString('latin1');
  const slice = (at: number, size: number): Buffer => {
    if (at < packet.payloadStart || at + size > packet.payloadEnd) throw new RangeError('Outside the payload');
    return Buffer.from(packet.bytes.subarray(at, at + size));
  };
  const address = (at: number, size = 4): string => (at < 0 ? '-' : formatAddressBytes(slice(at, size)));
  const mac = (at: number): string => (at < 0 ? '-' : slice(at, 6).toString('hex'));
  const facts: Facts = {
    memo: flow.memo,
    senderName: (source, name) => say('own', source, text(name)),
    serverName: (source, name) => say('server', source, text(name)),
    addressName: (source, name, at, size) => say('address', source, text(name), address(at, size)),
    description: (source, words) => say('runs', source, text(words)),
    dns: (name, type, isResponse, code) => say(isResponse ? `answer ${code}` : 'query', type, text(name)),
    dhcp: ({ type, clientMacAt, assignedAddressAt, maskAt, routerAt, dnsServerAt, hostName }) =>
      say(
        'dhcp',
        type,
        mac(clientMacAt),
        ...[assignedAddressAt, maskAt, routerAt, dnsServerAt].map((at) => address(at)),
        text(hostName) || '-',
      ),
    neighbourAdvertisement: (at, macAt) => say('neighbour', address(at, 16), mac(macAt)),
    routerAdvertisement: (lifetime, at, bits) => say('router', lifetime, address(at, 16), bits),
    login: (event) => say('login', Object.keys(Login)[event]),
    request(code, unit) {
      const { name, effect } = describeOperation(application, code);
      say(`${effect}: ${name}`, ...(unit < 0 ? [] : ['at', unit]));
    },
    response: (_code, isError) => say(isError ? 'error' : 'ok'),
    goose: (block, state, sequence) => say('goose', text(block), state, sequence),
  };
  readApplication(application, packet, fromClient, facts);
  flow.memo = facts.memo;
  return lines;
}
