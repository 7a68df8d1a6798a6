import { parseNetwork } from '../decode/address.ts';
import { Application, identify, PACKETS_WORTH_READING, readApplication } from '../decode/application/applications.ts';
import {
  ARP_SENDER_MAC,
  DESTINATION_MAC,
  Fragment,
  IpProtocol,
  Layer3,
  Outcome,
  SOURCE_MAC,
  TcpFlag,
  type Packet,
} from '../decode/packet.ts';
import { AddressBook, type AddressLimits } from './address-book.ts';
import { areIllegalFlags, echoPort, isIcmp, isOpeningSyn } from './direction.ts';
import { FactRecorder } from './fact-recorder.ts';
import { FlowFinder, type FlowLimits } from './flow-finder.ts';
import { KeyIndex } from './key-index.ts';
import { addRow, createTable, INITIAL_ROWS } from './table.ts';
import { CLIENT, createTraffic, SERVER, Trait, type Traffic } from './traffic.ts';

export type TrafficLimits = AddressLimits & FlowLimits;

/** These keep the tables near 1 GB. A whole /16, and every port of one host twice over, stay unfolded. */
export const TRAFFIC_LIMITS: TrafficLimits = {
  strangers: 70_000,
  addresses: 2_000_000,
  flowsPerPair: 140_000,
  flows: 4_000_000,
};

/** Packets with payload after which a flow's application stays unknown. */
const IDENTIFY_ATTEMPTS = 6;
/** Slices get longer as a flow gathers them, so that a week of polling stays small. */
const spanOfSlice = (slicesSoFar: number): number => (slicesSoFar < 300 ? 1 : slicesSoFar < 1200 ? 10 : 60);

/** Turns packets into `traffic`, which is whole and readable after every packet. */
export class TrafficRecorder {
  readonly traffic: Traffic = createTraffic();

  private readonly book: AddressBook;
  private readonly finder: FlowFinder;
  private readonly facts = new FactRecorder(this.traffic);
  private readonly pathIndex = new KeyIndex();
  private readonly pathLimit: number;
  /** What is needed of a flow only while reading. */
  private readonly live = createTable({
    /** Two a row: each side's latest path, and a signature of its MACs. */
    path: new Int32Array(INITIAL_ROWS * 2),
    macs: new Int32Array(INITIAL_ROWS * 2),
    slice: new Int32Array(INITIAL_ROWS),
    slices: new Uint16Array(INITIAL_ROWS),
    reads: new Uint8Array(INITIAL_ROWS),
    echoPayload: new Int32Array(INITIAL_ROWS),
  });

  constructor(limits: TrafficLimits = TRAFFIC_LIMITS) {
    this.book = new AddressBook(this.traffic, limits);
    this.finder = new FlowFinder(this.traffic, this.book, limits);
    this.pathLimit = limits.flows;
    this.pathIndex.add(-1, 0, 0, 0);
  }

  add(packet: Packet): void {
    const { traffic, live } = this;
    if (packet.duplicate) traffic.frames.duplicated++;
    else if (packet.outcome === Outcome.Decoded) traffic.frames.decoded++;
    else this.countFault(packet);

    const { layer3 } = packet;
    if (layer3 === Layer3.None || (layer3 === Layer3.Other && !packet.hasSourceMac)) return;
    if (layer3 === Layer3.Other) this.book.resolveMacs(packet);
    else this.book.resolve(packet);

    const isTcp = packet.protocol === IpProtocol.Tcp && packet.hasTransport && layer3 <= Layer3.Ipv6;
    // A packet list may not give the flags; its segments then count as ordinary ones.
    const flags = !isTcp ? 0 : packet.tcpFlags < 0 ? TcpFlag.Ack : packet.tcpFlags;
    const flow = this.finder.flowOf(packet, flags);
    const { side } = this.finder;
    const half = 2 * flow + side;
    const { flows } = traffic;
    if (flow === live.count) addRow(live);

    if (packet.duplicate) {
      flows.duplicates[half]++;
      if (isOpeningSyn(flags)) flows.duplicateSyns[half]++;
      this.facts.countDuplicate(flow, packet, side === CLIENT);
      return;
    }
    flows.packets[half]++;
    flows.bytes[half] += packet.length;
    flows.payload[half] += packet.payloadLength;
    if (packet.time > flows.end[flow]) flows.end[flow] = packet.time;
    else if (packet.time < flows.start[flow]) flows.start[flow] = packet.time;
    if (packet.tunnel !== '') flows.traits[flow] |= Trait.Tunnelled;
    if (packet.fragment !== Fragment.No) flows.traits[flow] |= Trait.Fragmented;
    if (isOpeningSyn(flags)) flows.syns[half]++;
    const isSound = packet.outcome !== Outcome.Malformed;
    if (isTcp && isSound) this.noteFlags(flow, side, flags);
    this.addToSlice(flow, side, packet);
    const path = this.addToPath(half, packet);

    if (!isSound) return;
    if (packet.tunnel !== '') this.facts.tunnel(packet);
    if (!isTcp && isIcmp(packet.protocol) && packet.hasTransport && layer3 <= Layer3.Ipv6)
      this.noteIcmp(flow, path, packet);
    else if (packet.payloadEnd > packet.payloadStart && packet.fragment !== Fragment.Later)
      this.readPayload(flow, path, packet);
  }

  /** A name that the capture file itself gives an address. */
  addName(address: string, name: string): void {
    this.facts.nameFromFile(parseNetwork(address).words, name);
  }

  private countFault({ outcome, reason }: Packet): void {
    const { faults } = this.traffic.frames;
    for (const fault of faults) {
      if (fault.reason === reason && fault.outcome === outcome) {
        fault.frames++;
        return;
      }
    }
    faults.push({ outcome, reason, frames: 1 });
  }

  private noteFlags(flow: number, side: number, flags: number): void {
    const { flows } = this.traffic;
    flows.flags[2 * flow + side] |= flags;
    if (side === SERVER) {
      if (flags & TcpFlag.Syn) flows.traits[flow] |= Trait.Accepted;
    } else if (areIllegalFlags(flags)) flows.traits[flow] |= Trait.IllegalFlags;
    else if ((flags & (TcpFlag.Ack | TcpFlag.Rst)) === TcpFlag.Ack) flows.traits[flow] |= Trait.Acknowledged;
  }

  private addToSlice(flow: number, side: number, packet: Packet): void {
    const { live } = this;
    const { slices } = this.traffic;
    let slice = live.slice[flow];
    const age = packet.time - slices.second[slice];
    // A packet a little out of order joins the open slice.
    if (live.slices[flow] === 0 || age >= slices.span[slice] || age < -2) {
      slice = live.slice[flow] = addRow(slices);
      slices.flow[slice] = flow;
      slices.second[slice] = Math.min(Math.max(packet.time, 0), 0xffffffff);
      slices.span[slice] = spanOfSlice(live.slices[flow]);
      if (live.slices[flow] < 0xffff) live.slices[flow]++;
    }
    slices.packets[2 * slice + side]++;
    slices.bytes[2 * slice + side] += packet.length;
  }

  private addToPath(half: number, packet: Packet): number {
    const { live } = this;
    const { paths } = this.traffic;
    const { macs } = packet;
    const signature = (Math.imul(macs[0] ^ macs[1], 0x9e3779b1) + (macs[2] ^ macs[3])) | 0;
    if (live.path[half] === 0 || live.macs[half] !== signature) {
      live.macs[half] = signature;
      live.path[half] = this.pathOf(packet, live.path[half]);
      const { flows } = this.traffic;
      const first = flows.path[half];
      if (paths.packets[first] === paths.badChecksums[first] + paths.malformed[first])
        flows.path[half] = live.path[half];
    }
    const path = live.path[half];
    paths.packets[path]++;
    if (packet.outcome === Outcome.Malformed) paths.malformed[path]++;
    else if (packet.badChecksum && packet.outcome === Outcome.Decoded) paths.badChecksums[path]++;
    return path;
  }

  private pathOf(packet: Packet, latest: number): number {
    const { paths, macs } = this.traffic;
    // A flood from random MACs would otherwise add a path with each frame.
    if (latest !== 0 && (this.book.folded || paths.count >= this.pathLimit) && paths.count > 100_000) return latest;
    const isArp = packet.layer3 === Layer3.Arp;
    const from = isArp ? ARP_SENDER_MAC : SOURCE_MAC;
    const sourceMac =
      isArp || packet.hasSourceMac ? macs.internWords(packet.macs[from], packet.macs[from + 1], 0, 0) : 0;
    const destinationMac = packet.hasDestinationMac
      ? macs.internWords(packet.macs[DESTINATION_MAC], packet.macs[DESTINATION_MAC + 1], 0, 0)
      : 0;
    const operation = isArp ? packet.arpOperation & 15 : 0;
    const { source, destination } = this.book;
    const path = this.pathIndex.internWords(source, destination, sourceMac, (destinationMac << 4) | operation);
    if (path === paths.count) {
      addRow(paths);
      paths.source[path] = source;
      paths.destination[path] = destination;
      paths.sourceMac[path] = sourceMac;
      paths.destinationMac[path] = destinationMac;
      paths.arpOperation[path] = operation;
      paths.ttl[path] = packet.layer3 <= Layer3.Ipv6 ? packet.ttl : 0;
      paths.firstFrame[path] = packet.number;
      paths.start[path] = packet.time;
    }
    return path;
  }

  private noteIcmp(flow: number, path: number, packet: Packet): void {
    const { flows } = this.traffic;
    if (flows.port[2 * flow + SERVER] === echoPort(packet.protocol)) {
      // Ping repeats one pattern after a 16-byte timestamp; a tunnel's payload changes.
      let payload = packet.payloadLength;
      const end = Math.min(packet.payloadEnd, packet.payloadStart + 80);
      for (let at = packet.payloadStart + 16; at < end; at++)
        payload = Math.imul(payload ^ packet.bytes[at], 0x01000193);
      // A packet list has lengths alone, which do not tell a tunnel from pings of several sizes.
      if (packet.transportStart >= 0 && payload !== this.live.echoPayload[flow]) flows.novelties[flow]++;
      this.live.echoPayload[flow] = payload;
    } else if (packet.quotedProtocol !== 0) this.finder.markUnreachable(packet);
    else if (packet.protocol === IpProtocol.Icmpv6) this.readPayload(flow, path, packet);
  }

  private readPayload(flow: number, path: number, packet: Packet): void {
    const { flows } = this.traffic;
    const { reads } = this.live;
    let application = flows.application[flow];
    if (application === Application.Unknown) {
      if (reads[flow] >= IDENTIFY_ATTEMPTS) return;
      application = flows.application[flow] = identify(packet);
      reads[flow] = application === Application.Unknown ? reads[flow] + 1 : 0;
    }
    if (application === Application.Unknown || Math.min(reads[flow], 254) >= PACKETS_WORTH_READING[application]) return;
    if (reads[flow] < 255) reads[flow]++;
    this.facts.turnTo(packet, flow, path);
    readApplication(application, packet, this.finder.side === CLIENT, this.facts);
  }
}
