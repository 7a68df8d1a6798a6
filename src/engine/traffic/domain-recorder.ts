import { isDigit } from '../decode/application/bytes.ts';
import type { Text } from '../decode/application/facts.ts';
import type { Packet } from '../decode/packet.ts';
import { KeyIndex } from './key-index.ts';
import { addRow, createTable, INITIAL_ROWS } from './table.ts';
import { digest, type TextIndex } from './texts.ts';
import { CLIENT, SERVER, type Traffic } from './traffic.ts';

const DOT = 46;
/** A name with this many characters before its domain is long. */
const LONG_NAME = 30;
/** Past this many remembered names, each further one counts as new. */
const NAME_LIMIT = 2_000_000;
const DOMAIN_ROW_LIMIT = 2_000_000;
const ZONE_LIMIT = 100_000;

const isCommonType = (type: number): boolean =>
  type === 1 || type === 28 || type === 12 || type === 33 || type === 64 || type === 65;

/** A 32-bit digest of each name counted in a row of `Traffic.domains`, so that a merge does not count it again. */
export interface AskedNames {
  domain: Int32Array;
  digest: Int32Array;
}

/** Sums DNS messages by client, server and registered domain. */
export class DomainRecorder {
  private readonly traffic: Traffic;
  private readonly texts: TextIndex;
  private readonly rows = new KeyIndex();
  /** Most domains are asked about under one name, which this remembers without an entry in `seenNames`. */
  private readonly firstNames = createTable({ hash: new Int32Array(INITIAL_ROWS) });
  private readonly seenNames = new KeyIndex();
  private readonly zones = new KeyIndex();
  private readonly key = new Int32Array(4);

  constructor(traffic: Traffic, texts: TextIndex) {
    this.traffic = traffic;
    this.texts = texts;
  }

  add(packet: Packet, flow: number, name: Text, queryType: number, isResponse: boolean, responseCode: number): void {
    const { domains, flows } = this.traffic;
    const domainStart = startOfDomain(name);
    const row = this.rowFor(packet, flow, this.texts.intern(name.bytes, domainStart, name.length));
    domains.frames[row]++;
    if (packet.duplicate) return;
    domains.bytes[row] += packet.length;
    if (packet.time > domains.end[row]) domains.end[row] = packet.time;
    flows.domain[flow] = row + 1;
    if (isResponse) {
      domains.answers[row]++;
      if (responseCode !== 0) {
        domains.failures[row]++;
        flows.errors[flow]++;
      }
      return;
    }
    domains.queries[row]++;
    flows.requests[flow]++;
    if (!isCommonType(queryType)) domains.rareTypes[row]++;
    if (this.isNewName(row, name, domainStart)) {
      domains.names[row]++;
      const characters = isCommonType(queryType) && this.isAboutAddress(name, domainStart) ? 0 : domainStart;
      domains.characters[row] += characters;
      if (characters > LONG_NAME) domains.longNames[row]++;
      flows.novelties[flow]++;
    }
  }

  askedNames(): AskedNames {
    const { keys, count } = this.seenNames;
    const { domains } = this.traffic;
    const asked = [...Array(domains.count).keys()].filter((row) => domains.names[row] > 0);
    const column = (word: number, ofFirst: (row: number) => number): Int32Array =>
      new Int32Array(count + asked.length).map((_, at) =>
        at < count ? keys[at * 4 + word] : ofFirst(asked[at - count]),
      );
    return { domain: column(3, (row) => row), digest: column(0, (row) => this.firstNames.hash[row]) };
  }

  private rowFor(packet: Packet, flow: number, domain: number): number {
    const { domains, flows } = this.traffic;
    const client = flows.address[2 * flow + CLIENT];
    const server = flows.address[2 * flow + SERVER];
    const row =
      domains.count < DOMAIN_ROW_LIMIT
        ? this.rows.internWords(client, server, domain, 0)
        : this.rows.internWords(0, 0, 0, 0);
    if (row === domains.count) {
      addRow(domains);
      addRow(this.firstNames);
      domains.client[row] = this.rows.keys[row * 4];
      domains.server[row] = this.rows.keys[row * 4 + 1];
      domains.domain[row] = this.rows.keys[row * 4 + 2];
      domains.firstFlow[row] = flow;
      domains.start[row] = domains.end[row] = packet.time;
    }
    return row;
  }

  /** As in a block list or a reverse zone: an IPv4 address, and after it nothing that is new. */
  private isAboutAddress({ bytes }: Text, domainStart: number): boolean {
    const zoneStart = endOfAddress(bytes, domainStart);
    if (zoneStart < 0 || this.zones.count >= ZONE_LIMIT) return false;
    digest(bytes, zoneStart, domainStart, this.key);
    return !this.zones.add(this.key[0], this.key[1], this.key[2], 0);
  }

  private isNewName(row: number, name: Text, domainStart: number): boolean {
    const { key, seenNames } = this;
    digest(name.bytes, 0, domainStart, key);
    if (this.traffic.domains.names[row] === 0) {
      this.firstNames.hash[row] = key[0];
      return true;
    }
    if (this.firstNames.hash[row] === key[0]) return false;
    key[3] = row;
    const before = seenNames.count;
    return before >= NAME_LIMIT ? seenNames.find(key, 0) < 0 : seenNames.intern(key, 0) === before;
  }
}

/** Where a name goes on after four labels of up to three digits, or -1. */
function endOfAddress(bytes: Uint8Array, end: number): number {
  let at = 0;
  for (let label = 0; label < 4; label++) {
    const start = at;
    while (at < end && isDigit(bytes[at])) at++;
    if (at === start || at - start > 3 || at === end || bytes[at++] !== DOT) return -1;
  }
  return at;
}

/** The last two labels, or three under a suffix such as co.uk. Near enough to the public suffix list, without strings. */
export function startOfDomain({ bytes, length }: Text): number {
  const top = startOfLabel(bytes, length);
  if (top === 0) return 0;
  const second = startOfLabel(bytes, top - 1);
  const isCountrySuffix = second > 0 && length - top === 2 && isRegistryLabel(bytes, second, top - 1);
  return isCountrySuffix ? startOfLabel(bytes, second - 1) : second;
}

function startOfLabel(bytes: Uint8Array, end: number): number {
  let start = end;
  while (start > 0 && bytes[start - 1] !== DOT) start--;
  return start;
}

const pack = (bytes: Uint8Array, start: number, end: number): number =>
  (bytes[start] << 16) | (bytes[start + 1] << 8) | (end - start === 3 ? bytes[start + 2] : 0);

const REGISTRY_LABELS = new Set(
  ['co', 'com', 'net', 'org', 'gov', 'gob', 'edu', 'ac', 'go', 'or', 'ne'].map((label) =>
    pack(Buffer.from(label), 0, label.length),
  ),
);

const isRegistryLabel = (bytes: Uint8Array, start: number, end: number): boolean =>
  end - start >= 2 && end - start <= 3 && REGISTRY_LABELS.has(pack(bytes, start, end));
