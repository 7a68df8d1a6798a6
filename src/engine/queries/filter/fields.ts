// The words of the filter language.
import { ATTACK_TYPES } from '../../../shared/attack-types.ts';
import { FLOW_STATES, HOST_KINDS } from '../../results/tables.ts';
import { FilterError, type Expression, type Side } from './syntax.ts';
import type { Token } from './tokens.ts';
import {
  isMac,
  looksLikeAddress,
  protocolKey,
  readChoice,
  readMac,
  readNetwork,
  readNumbers,
  readPorts,
  readTimes,
  refang,
  type Comparison,
  type Vocabulary,
} from './values.ts';

export interface Reading {
  token: Token;
  side: Side;
  comparison: Comparison;
  vocabulary: Vocabulary;
}

export interface Field {
  /** A value, for messages. */
  example: string;
  /** It takes < and >. */
  ordered?: boolean;
  /** It takes "src" or "dst" in front. */
  sided?: boolean;
  read(reading: Reading): Expression;
}

function readHost({ token, side }: Reading): Expression {
  const text = refang(token.text);
  if (isMac(text)) return { kind: 'mac', side, mac: readMac(token) };
  const [, ipv4, ipv6, digits] = /^(?:(\d+\.[\d.]+)|\[(.*)\]):(\d+)$/.exec(text) ?? [];
  if (digits) {
    const network = readNetwork({ ...token, text: ipv4 ?? ipv6 });
    const range = readPorts({ ...token, text: digits }, '=');
    const at = (end: Side): Expression => ({
      kind: 'and',
      parts: [
        { kind: 'address', side: end, network },
        { kind: 'port', side: end, range },
      ],
    });
    return side === 'either' ? { kind: 'or', parts: [at('source'), at('destination')] } : at(side);
  }
  if (looksLikeAddress(text)) return { kind: 'address', side, network: readNetwork(token) };
  return { kind: 'name', side, text: text.toLowerCase() };
}

function readProtocol({ token, vocabulary }: Reading): Expression {
  const name = protocolKey(token.text);
  if (vocabulary.protocols.has(name)) return { kind: 'protocol', name };
  throw new FilterError(`No protocol is called "${token.text}".${suggestion(name, vocabulary.protocols)}`, token);
}

const host: Field = { example: '192.168.0.13', sided: true, read: readHost };
const address: Field = {
  example: '192.168.0.0/24',
  sided: true,
  read: ({ token, side }) => ({ kind: 'address', side, network: readNetwork(token) }),
};
const mac: Field = {
  example: '88:36:6c:f2:ce:a7',
  sided: true,
  read: ({ token, side }) => ({ kind: 'mac', side, mac: readMac(token) }),
};
const port: Field = {
  example: '443',
  ordered: true,
  sided: true,
  read: ({ token, side, comparison }) => ({ kind: 'port', side, range: readPorts(token, comparison) }),
};
const protocol: Field = { example: 'dns', read: readProtocol };
const time: Field = {
  example: '14:05..14:10',
  ordered: true,
  read: ({ token, comparison, vocabulary }) => ({ kind: 'time', range: readTimes(token, comparison, vocabulary) }),
};

const numeric = (kind: 'bytes' | 'packets' | 'score' | 'frame' | 'flow' | 'community', example: string): Field => ({
  example,
  ordered: true,
  read: ({ token, comparison }) => ({ kind, range: readNumbers(token, comparison) }),
});

const preset = (field: Field, example: string, fixed: Partial<Reading>): Field => ({
  example,
  ordered: field.ordered && !fixed.comparison,
  read: (reading) => field.read({ ...reading, ...fixed }),
});

/** Wireshark's names for a field at either end, at the source and at the destination. */
const wireshark = (field: Field, either: string, source: string, destination: string): Record<string, Field> => ({
  [either]: preset(field, field.example, { side: 'either' }),
  [source]: preset(field, field.example, { side: 'source' }),
  [destination]: preset(field, field.example, { side: 'destination' }),
});

const portOf = (name: string): Field => ({
  ...port,
  read: (reading) => ({ kind: 'and', parts: [{ kind: 'protocol', name }, port.read(reading)] }),
});

export const FIELDS: ReadonlyMap<string, Field> = new Map(
  Object.entries<Field>({
    host,
    net: address,
    mac,
    name: {
      example: 'camera',
      sided: true,
      read: ({ token, side }) => ({ kind: 'name', side, text: refang(token.text).toLowerCase() }),
    },
    port,
    proto: protocol,
    protocol,
    time,
    after: preset(time, '14:05', { comparison: '>=' }),
    before: preset(time, '14:10', { comparison: '<' }),
    bytes: numeric('bytes', '> 1M'),
    packets: numeric('packets', '> 100'),
    score: numeric('score', '> 3'),
    frame: numeric('frame', '100..200'),
    flow: numeric('flow', '42'),
    community: numeric('community', '2'),
    site: { example: 'plant', read: ({ token }) => ({ kind: 'site', text: token.text.toLowerCase() }) },
    type: { example: 'scan', read: ({ token }) => ({ kind: 'type', type: readChoice(token, ATTACK_TYPES) }) },
    is: {
      example: 'flagged',
      read: ({ token }) => ({
        kind: 'is',
        standing: readChoice(token, ['flagged', 'attacker', 'victim', ...HOST_KINDS]),
      }),
    },
    state: {
      example: 'refused',
      read: ({ token }) => ({
        kind: 'state',
        state: FLOW_STATES.indexOf(readChoice(token, FLOW_STATES)),
      }),
    },
    ...wireshark(address, 'ip.addr', 'ip.src', 'ip.dst'),
    ...wireshark(address, 'ipv6.addr', 'ipv6.src', 'ipv6.dst'),
    ...wireshark(mac, 'eth.addr', 'eth.src', 'eth.dst'),
    ...wireshark(portOf('tcp'), 'tcp.port', 'tcp.srcport', 'tcp.dstport'),
    ...wireshark(portOf('udp'), 'udp.port', 'udp.srcport', 'udp.dstport'),
  }),
);

/** A value without a field is known by its form. */
export const BARE_VALUE: Field = {
  ...host,
  read(reading) {
    const { token, side, vocabulary } = reading;
    if (token.kind === 'quoted') return readHost(reading);
    if (/^\d+(-\d+)?$/.test(token.text)) return port.read(reading);
    if (side === 'either' && /^[\w/-]+$/.test(token.text) && vocabulary.protocols.has(protocolKey(token.text))) {
      return readProtocol(reading);
    }
    const field = /^([a-z]+):[^:]*$/i.exec(token.text)?.[1];
    if (field) throw unknownField({ ...token, text: field, end: token.start + field.length });
    return readHost(reading);
  },
};

export function unknownField(token: Token): FilterError {
  const advice =
    suggestion(token.text.toLowerCase(), FIELDS.keys()) || ' Try host, net, mac, name, port, proto or time.';
  return new FilterError(`There is no field "${token.text}".${advice}`, token);
}

/** Offers a word that is one slip of the finger away. */
function suggestion(word: string, known: Iterable<string>): string {
  const variants = (text: string): string[] => [
    text,
    ...[...text].map((_, at) => text.slice(0, at) + text.slice(at + 1)),
  ];
  const typed = new Set(word.length < 20 ? variants(word) : []);
  const near = [...known].find((candidate) => variants(candidate).some((variant) => typed.has(variant)));
  return near ? ` Did you mean "${near}"?` : '';
}
