import { copyAddress, copyMac } from '../decode/address.ts';
import { Application, APPLICATION_NAMES, readApplication } from '../decode/application/applications.ts';
import { NAME_SOURCES, type DhcpMessage, type Facts, type NameSource, type Text } from '../decode/application/facts.ts';
import { isIndustrial } from '../decode/application/operations.ts';
import { DESTINATION, Fragment, Packet, TUNNEL_DESTINATION, TUNNEL_SOURCE } from '../decode/packet.ts';
import { DomainRecorder } from './domain-recorder.ts';
import { KeyIndex } from './key-index.ts';
import { addRow, createTable, INITIAL_ROWS } from './table.ts';
import { TextIndex } from './texts.ts';
import { Statement, type Traffic } from './traffic.ts';

const Dhcp = { Offer: 2, Acknowledgement: 5 } as const;
const IS_INDUSTRIAL = Uint8Array.from(APPLICATION_NAMES, (_, application) => Number(isIndustrial(application)));
const DNS = NAME_SOURCES.indexOf('DNS');
/** Rows of statements, operations and names; past it, new ones are dropped and known ones still counted. */
const ROW_LIMIT = 1_000_000;

/** Keeps what application decoders say about the packet that it was last turned to. */
export class FactRecorder implements Facts {
  private readonly traffic: Traffic;
  private readonly texts: TextIndex;
  readonly domains: DomainRecorder;
  private readonly statementIndex = new KeyIndex();
  private readonly operationIndex = new KeyIndex();
  /** By flow. */
  private readonly latest = createTable({
    /** The row of its latest operation plus 1: what an error answers, and what a poll repeats. */
    operation: new Int32Array(INITIAL_ROWS),
    memo: new Uint8Array(INITIAL_ROWS),
  });
  private readonly gooseStates = new Map<number, number>();
  private readonly words = new Int32Array(4);
  private packet = new Packet();
  private flow = 0;
  private path = 0;

  constructor(traffic: Traffic) {
    this.traffic = traffic;
    this.texts = new TextIndex(traffic.texts);
    this.domains = new DomainRecorder(traffic, this.texts);
  }

  turnTo(packet: Packet, flow: number, path: number): void {
    this.packet = packet;
    this.flow = flow;
    this.path = path;
  }

  get memo(): number {
    return this.flow < this.latest.count ? this.latest.memo[this.flow] : 0;
  }

  set memo(value: number) {
    this.latestOfFlow().memo[this.flow] = value;
  }

  /** A filter on a domain selects duplicates too, so they are read for DNS alone. */
  countDuplicate(flow: number, packet: Packet, fromClient: boolean): void {
    const isDns = this.traffic.flows.application[flow] === Application.Dns;
    if (!isDns || packet.payloadEnd <= packet.payloadStart || packet.fragment === Fragment.Later) return;
    this.turnTo(packet, flow, 0);
    readApplication(Application.Dns, packet, fromClient, this);
  }

  tunnel(packet: Packet): void {
    const { addresses, statements } = this.traffic;
    if (statements.count >= ROW_LIMIT) return;
    this.packet = packet;
    const source = addresses.intern(packet.addresses, TUNNEL_SOURCE);
    const row = this.state(Statement.Tunnel, 0, source, addresses.intern(packet.addresses, TUNNEL_DESTINATION));
    if (statements.packets[row] === 1) statements.detail[row] = this.texts.internString(packet.tunnel);
  }

  /** A name that the capture file itself gives an address. */
  nameFromFile(words: Int32Array, name: string): void {
    const bytes = Buffer.from(name);
    this.name(words, 0, 'DNS', { bytes, length: bytes.length });
  }

  senderName(source: NameSource, name: Text): void {
    this.stateText(Statement.Name, this.senderMac, this.sender, source, name);
  }

  description(source: NameSource, text: Text): void {
    this.stateText(Statement.Description, this.senderMac, this.sender, source, text);
  }

  serverName(source: NameSource, name: Text): void {
    this.name(this.packet.addresses, DESTINATION, source, name);
  }

  addressName(source: NameSource, name: Text, at: number, size: number): void {
    copyAddress(this.packet.view, at, size, this.words, 0);
    if (source !== 'DNS' && this.traffic.addresses.find(this.words, 0) === this.sender) this.senderName(source, name);
    else this.name(this.words, 0, source, name);
  }

  dns(name: Text, queryType: number, isResponse: boolean, responseCode: number): void {
    this.domains.add(this.packet, this.flow, name, queryType, isResponse, responseCode);
  }

  dhcp({ type, clientMacAt, assignedAddressAt, maskAt, routerAt, hostName }: DhcpMessage): void {
    if (this.traffic.statements.count >= ROW_LIMIT) return;
    const client = this.macAt(clientMacAt);
    if (client !== 0) this.stateText(Statement.Name, client, 0, 'DHCP', hostName);
    if (type !== Dhcp.Offer && type !== Dhcp.Acknowledgement) return;
    const assigned = this.addressAt(assignedAddressAt, 4);
    // An answer to an INFORM assigns nothing, and any host may send one.
    if (assignedAddressAt < 0 || this.packet.view.getInt32(assignedAddressAt) === 0) return;
    this.state(Statement.DhcpOffer, this.senderMac, this.sender, this.addressAt(routerAt, 4));
    if (client !== 0) this.state(Statement.Offered, client, assigned, this.senderMac);
    if (type !== Dhcp.Acknowledgement) return;
    if (client !== 0) this.state(Statement.Lease, client, assigned, 0);
    if (maskAt >= 0) this.state(Statement.Subnet, 0, assigned, 96 + Math.clz32(~this.packet.view.getInt32(maskAt)));
  }

  neighbourAdvertisement(addressAt: number, macAt: number): void {
    if (this.traffic.statements.count >= ROW_LIMIT) return;
    this.state(
      Statement.Neighbour,
      this.macAt(macAt) || this.senderMac,
      this.addressAt(addressAt, 16),
      this.destination(),
    );
  }

  routerAdvertisement(lifetime: number, prefixAt: number, prefixLength: number): void {
    if (this.traffic.statements.count >= ROW_LIMIT) return;
    this.state(Statement.Router, this.senderMac, this.sender, lifetime > 0 ? 1 : 0);
    if (prefixAt >= 0 && prefixLength <= 128)
      this.state(Statement.Subnet, 0, this.addressAt(prefixAt, 16), prefixLength);
  }

  login(event: number): void {
    this.traffic.flows.logins[3 * this.flow + event]++;
  }

  request(code: number, unit: number): void {
    const { flows, operations } = this.traffic;
    flows.requests[this.flow]++;
    if (!IS_INDUSTRIAL[flows.application[this.flow]]) return;
    let row = this.latestOperation();
    const isRepeat =
      row >= 0 &&
      operations.code[row] === code &&
      operations.unit[row] === unit &&
      operations.mac[row] === this.senderMac;
    if (!isRepeat) row = this.operationRow(code, unit);
    if (row < 0) return;
    operations.requests[row]++;
    operations.end[row] = this.packet.time;
  }

  response(_code: number, isError: boolean): void {
    if (!isError) return;
    this.traffic.flows.errors[this.flow]++;
    const row = this.latestOperation();
    if (row >= 0) this.traffic.operations.errors[row]++;
  }

  goose(controlBlock: Text, stateNumber: number): void {
    if (this.traffic.statements.count >= ROW_LIMIT) return;
    const block = this.texts.intern(controlBlock.bytes, 0, controlBlock.length);
    this.state(Statement.Goose, this.senderMac, this.sender, block);
    const previous = this.gooseStates.get(block) ?? stateNumber;
    // A publisher that restarts begins again at 1.
    if (stateNumber < previous && stateNumber > 1)
      this.state(Statement.GooseDisorder, this.senderMac, this.sender, block);
    this.gooseStates.set(block, stateNumber);
  }

  private get sender(): number {
    return this.traffic.paths.source[this.path];
  }

  private get senderMac(): number {
    return this.traffic.paths.sourceMac[this.path];
  }

  /** -1 once the table is full. */
  private operationRow(code: number, unit: number): number {
    const { operations } = this.traffic;
    const { flow, packet, senderMac } = this;
    const row =
      operations.count < ROW_LIMIT
        ? this.operationIndex.internWords(flow, code, unit, senderMac)
        : this.operationIndex.findWords(flow, code, unit, senderMac);
    if (row === operations.count) {
      addRow(operations);
      operations.flow[row] = flow;
      operations.code[row] = code;
      operations.unit[row] = unit;
      operations.mac[row] = senderMac;
      operations.firstFrame[row] = packet.number;
      operations.start[row] = packet.time;
    }
    this.latestOfFlow().operation[flow] = row + 1;
    return row;
  }

  /** The table, grown to hold the current flow. */
  private latestOfFlow(): FactRecorder['latest'] {
    while (this.latest.count <= this.flow) addRow(this.latest);
    return this.latest;
  }

  private latestOperation(): number {
    return this.flow < this.latest.count ? this.latest.operation[this.flow] - 1 : -1;
  }

  private destination(): number {
    return Math.max(0, this.traffic.addresses.find(this.packet.addresses, DESTINATION));
  }

  private addressAt(at: number, size: number): number {
    if (at < 0) return 0;
    copyAddress(this.packet.view, at, size, this.words, 0);
    return this.traffic.addresses.intern(this.words, 0);
  }

  private macAt(at: number): number {
    if (at < 0) return 0;
    copyMac(this.packet.view, at, this.words, 0);
    return this.traffic.macs.internWords(this.words[0], this.words[1], 0, 0);
  }

  /** The first name stands, unless it came from DNS and a client then names the server itself. */
  private name(words: Int32Array, at: number, source: NameSource, name: Text): void {
    const { names, namedAddresses } = this.traffic;
    if (names.count >= ROW_LIMIT || name.length === 0 || this.packet.duplicate) return;
    const row = namedAddresses.intern(words, at);
    if (row === names.count) addRow(names);
    else if (source === 'DNS' || names.source[row] !== DNS) return;
    names.text[row] = this.texts.intern(name.bytes, 0, name.length);
    names.source[row] = NAME_SOURCES.indexOf(source);
    names.frame[row] = this.packet.number;
  }

  private stateText(kind: number, mac: number, address: number, source: NameSource, text: Text): void {
    if (text.length === 0 || this.traffic.statements.count >= ROW_LIMIT) return;
    const row = this.state(kind, mac, address, this.texts.intern(text.bytes, 0, text.length));
    if (this.traffic.statements.packets[row] === 1) this.traffic.statements.detail[row] = NAME_SOURCES.indexOf(source);
  }

  private state(kind: number, mac: number, address: number, value: number): number {
    const { statements } = this.traffic;
    const row = this.statementIndex.internWords(kind, mac, address, value);
    if (row === statements.count) {
      addRow(statements);
      statements.kind[row] = kind;
      statements.mac[row] = mac;
      statements.address[row] = address;
      statements.value[row] = value;
      statements.firstFrame[row] = this.packet.number;
      statements.start[row] = this.packet.time;
    }
    statements.packets[row]++;
    statements.end[row] = this.packet.time;
    return row;
  }
}
