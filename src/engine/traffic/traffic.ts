// All that is kept of the packets: plain data, which later stages only read.
// Addresses, MACs, texts and paths are referred to by row. Row 0 of each means "none".
import { KeyIndex } from './key-index.ts';
import { addRow, createTable, INITIAL_ROWS as ROWS, type Table } from './table.ts';

/** Flows that are not IP take numbers past IP's. An ARP flow's server port is its operation; a link flow's, its EtherType. */
export const ARP = 256;
export const LINK = 257;

export const ArpOperation = { Request: 1, Reply: 2 } as const;

/** A column with two values a row has the client's at `2 * row + CLIENT` and the server's after it. */
export const CLIENT = 0;
export const SERVER = 1;

export const Trait = {
  /** The server sent the first packet seen: the capture began late, or the answer was never asked for. */
  ServerFirst: 1 << 0,
  /** No handshake showed who the client is. */
  Guessed: 1 << 1,
  Accepted: 1 << 2,
  /** The client sent an ACK without RST. */
  Acknowledged: 1 << 3,
  /** An ICMP error quoted it. */
  Unreachable: 1 << 4,
  /** An ICMP error: an answer to something else, which its sender did not start. */
  Reaction: 1 << 5,
  Fragmented: 1 << 6,
  /** Its ports are unknown, as in later fragments. */
  NoPorts: 1 << 7,
  /** Many flows in one row; the client port is dropped. */
  Folded: 1 << 8,
  /** The client sent TCP flags that no stack sends. */
  IllegalFlags: 1 << 9,
  /** The first SYN had no TCP options, as when a tool crafts it. */
  BareSyn: 1 << 10,
  /** The client's end sorts first in the flow's key. */
  ClientIsLow: 1 << 11,
  Tunnelled: 1 << 12,
} as const;

export interface FlowColumns {
  /** Two a row: address rows. */
  address: Int32Array;
  /** Two a row. For ICMP the server's is `type << 8 | code`, an echo reply sharing its request's flow. */
  port: Uint16Array;
  protocol: Uint16Array;
  application: Uint8Array;
  traits: Uint16Array;
  start: Float64Array;
  end: Float64Array;
  firstFrame: Uint32Array;
  /** Two a row: the path of each side's first sound packet. */
  path: Int32Array;
  /** Two a row, as are the next six. Duplicates are counted in the last two alone. */
  packets: Uint32Array;
  bytes: Float64Array;
  payload: Float64Array;
  /** All TCP flags seen. */
  flags: Uint8Array;
  /** Segments with SYN and without ACK. */
  syns: Uint32Array;
  duplicates: Uint32Array;
  duplicateSyns: Uint32Array;
  /** Application requests or DNS queries, and the answers that were errors. */
  requests: Uint32Array;
  errors: Uint32Array;
  /** Three a row, in the order of `Login`. */
  logins: Uint32Array;
  /** DNS: names not asked for before. ICMP echo: payloads that differ from the one before. */
  novelties: Uint32Array;
  /** DNS: the row in `domains` of its latest query, plus 1. */
  domain: Int32Array;
}

/** A flow's packets in one second, or in `span` seconds once the flow has run for long. In order of arrival. */
export interface SliceColumns {
  flow: Int32Array;
  second: Uint32Array;
  span: Uint8Array;
  /** Two a row. */
  packets: Uint32Array;
  bytes: Float32Array;
}

/** Frames with the same addresses and MACs, one way. ARP has paths of its own, from the sender that it names. */
export interface PathColumns {
  source: Int32Array;
  destination: Int32Array;
  sourceMac: Int32Array;
  destinationMac: Int32Array;
  /** 0 for all but ARP. */
  arpOperation: Uint8Array;
  /** Of its first packet. */
  ttl: Uint8Array;
  firstFrame: Uint32Array;
  start: Float64Array;
  packets: Uint32Array;
  /** Packets with a wrong IPv4 header checksum. */
  badChecksums: Uint32Array;
  /** Packets with a malformed header. */
  malformed: Uint32Array;
}

/** Requests of an industrial protocol, by flow, function and unit. */
export interface OperationColumns {
  flow: Int32Array;
  code: Int32Array;
  unit: Int32Array;
  /** The card that sent them. */
  mac: Int32Array;
  requests: Uint32Array;
  errors: Uint32Array;
  firstFrame: Uint32Array;
  start: Float64Array;
  end: Float64Array;
}

/** What one client asked one server about one domain. The names themselves, which can be payload, are not kept. */
export interface DomainColumns {
  client: Int32Array;
  server: Int32Array;
  domain: Int32Array;
  /** Queries and answers, duplicates included. */
  frames: Uint32Array;
  bytes: Float64Array;
  queries: Uint32Array;
  /** Distinct names, their characters before the domain, and how many were long. */
  names: Uint32Array;
  characters: Float64Array;
  longNames: Uint32Array;
  /** Queries for types other than A, AAAA, PTR, SRV, SVCB and HTTPS. */
  rareTypes: Uint32Array;
  answers: Uint32Array;
  failures: Uint32Array;
  firstFlow: Int32Array;
  start: Float64Array;
  end: Float64Array;
}

/** What `mac`, `address` and `value` hold for each kind of statement. */
export const Statement = {
  /** A host's own name: its card, its address or none, a text. `detail` indexes `NAME_SOURCES`. */
  Name: 1,
  /** Likewise, for what it says it runs. */
  Description: 2,
  /** DHCP gave `address` to `mac`. */
  Lease: 3,
  /** A DHCP server's card and address; `value` is the router address that it hands out, or none. */
  DhcpOffer: 4,
  /** `address` is in a local network whose prefix has `value` of 128 bits. */
  Subnet: 5,
  /** NDP said that `address` is at `mac`; `value` is the address that was told. */
  Neighbour: 6,
  /** `mac` at `address` advertised itself as a router; `value` is 1 if as a default one. */
  Router: 7,
  /** `mac` published the GOOSE control block with the text `value`. */
  Goose: 8,
  /** Likewise, with a state number out of order. */
  GooseDisorder: 9,
  /** A tunnel from `address` to the address `value`; `detail` is the text of its kind. */
  Tunnel: 10,
  /** The DHCP server with the card `value` offered `address` to `mac`. */
  Offered: 11,
} as const;

export interface StatementColumns {
  kind: Uint8Array;
  mac: Int32Array;
  address: Int32Array;
  value: Int32Array;
  detail: Int32Array;
  packets: Uint32Array;
  firstFrame: Uint32Array;
  start: Float64Array;
  end: Float64Array;
}

/** What others call an address; rows match `Traffic.namedAddresses`. */
export interface NameColumns {
  text: Int32Array;
  source: Uint8Array;
  frame: Uint32Array;
}

/** Addresses too many to keep, which all talked to one peer. Flows show them as the one address `address`. */
export interface Fold {
  address: number;
  peer: number;
  /** The first of them, and how many leading bits they all share with it. */
  first: Int32Array;
  sharedBits: number;
  distinct: Uint8Array;
}

export interface FrameCounts {
  decoded: number;
  duplicated: number;
  faults: { outcome: number; reason: string; frames: number }[];
}

/** Where merged traffic was seen. Sites count from 1. An address has a row for each site that it belongs to. */
export interface Sites {
  names: string[];
  /** 0 for an address that is the same host at every site. */
  ofAddress: Uint16Array;
  /** Two a flow: the first and the last site that saw it. */
  ofFlow: Uint16Array;
  /** By address: its row in `names` of the traffic, or -1. */
  nameOfAddress: Int32Array;
}

export interface Traffic {
  addresses: KeyIndex;
  /** The first two words of each key are the MAC; the third is its site, if there are several. */
  macs: KeyIndex;
  texts: string[];
  flows: Table<FlowColumns>;
  slices: Table<SliceColumns>;
  paths: Table<PathColumns>;
  operations: Table<OperationColumns>;
  domains: Table<DomainColumns>;
  statements: Table<StatementColumns>;
  namedAddresses: KeyIndex;
  names: Table<NameColumns>;
  folds: Fold[];
  frames: FrameCounts;
  sites?: Sites;
}

const u8 = (width = 1): Uint8Array => new Uint8Array(ROWS * width);
const u16 = (width = 1): Uint16Array => new Uint16Array(ROWS * width);
const i32 = (width = 1): Int32Array => new Int32Array(ROWS * width);
const u32 = (width = 1): Uint32Array => new Uint32Array(ROWS * width);
const f64 = (width = 1): Float64Array => new Float64Array(ROWS * width);

// prettier-ignore
export function createTraffic(): Traffic {
  const traffic: Traffic = {
    addresses: new KeyIndex(),
    macs: new KeyIndex(),
    texts: [''],
    flows: createTable({
      address: i32(2), port: u16(2), protocol: u16(), application: u8(), traits: u16(), start: f64(), end: f64(),
      firstFrame: u32(), path: i32(2), packets: u32(2), bytes: f64(2), payload: f64(2), flags: u8(2), syns: u32(2),
      duplicates: u32(2), duplicateSyns: u32(2), requests: u32(), errors: u32(), logins: u32(3), novelties: u32(),
      domain: i32(),
    }),
    slices: createTable({ flow: i32(), second: u32(), span: u8(), packets: u32(2), bytes: new Float32Array(ROWS * 2) }),
    paths: createTable({
      source: i32(), destination: i32(), sourceMac: i32(), destinationMac: i32(), arpOperation: u8(), ttl: u8(),
      firstFrame: u32(), start: f64(), packets: u32(), badChecksums: u32(), malformed: u32(),
    }),
    operations: createTable({
      flow: i32(), code: i32(), unit: i32(), mac: i32(), requests: u32(), errors: u32(), firstFrame: u32(),
      start: f64(), end: f64(),
    }),
    domains: createTable({
      client: i32(), server: i32(), domain: i32(), frames: u32(), bytes: f64(), queries: u32(), names: u32(),
      characters: f64(), longNames: u32(), rareTypes: u32(), answers: u32(), failures: u32(), firstFlow: i32(),
      start: f64(), end: f64(),
    }),
    statements: createTable({
      kind: u8(), mac: i32(), address: i32(), value: i32(), detail: i32(), packets: u32(), firstFrame: u32(),
      start: f64(), end: f64(),
    }),
    namedAddresses: new KeyIndex(),
    names: createTable({ text: i32(), source: u8(), frame: u32() }),
    folds: [],
    frames: { decoded: 0, duplicated: 0, faults: [] },
  };
  // "::" and the all-zero MAC of loopback captures both say that there is none.
  traffic.addresses.add(0, 0, 0, 0);
  traffic.macs.add(0, 0, 0, 0);
  addRow(traffic.paths);
  return traffic;
}
