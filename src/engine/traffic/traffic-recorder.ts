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
import type { AddressLimits } from './address-book.ts';
import { areIllegalFlags, echoPort, isIcmp, isOpeningSyn } from './direction.ts';
import type { AskedNames } from './domain-recorder.ts';
import { FactRecorder } from './fact-recorder.ts';
import { FlowFinder, type FlowLimits } from './flow-finder.ts';
import { KeyIndex } from './key-index.ts';
import { addRow, createTable, INITIAL_ROWS } from './table.ts';
import { CLIENT, createTraffic, SERVER, Trait, type Traffic } from './traffic.ts';

export type TrafficLimits = AddressLimits & FlowLimits;

/** These keep a whole analysis within 2 GB. A whole /16, and every port of one host twice over, stay unfolded. */
export const TRAFFIC_LIMITS: TrafficLimits = {
  strangers: 70_000,
  addresses: 2_000_000,
  flowsPerPair: 140_000,
  flows: 2_500_000,
};

/** Packets with payload after which a flow's application stays unknown. */
const IDENTIFY_ATTEMPTS = 6;
const READ_ENOUGH = 255;
const FOLDED_PATH_LIMIT = 100_000;
/** Slices get longer as a flow gathers them, so that a week of polling stays small. */
export const spanOfSlice = (slicesSoFar: number): number => (slicesSoFar < 300 ? 1 : slicesSoFar < 1200 ? 10 : 60);

/** Turns packets into `traffic`, which is whole and readable after every packet. */
export class TrafficRecorder {
  readonly traffic: Traffic = createTraffic();

  private readonly finder: FlowFinder;
  private readonly facts = new FactRecorder(this.traffic);
  private readonly pathIndex = new KeyIndex();
  private readonly pathLimit: number;
  /** What is needed of a flow only while reading. */
  private readonly live = createTable({
    /** Two a row: each side's latest path, and a signature of its MACs. */
    path: new Int32Array(INITIAL_ROWS * 2),
    macs: new Int32Array(INITIAL_ROWS * 2),
    /** Two a row: each side's latest TCP flags, plus 1. */
    flags: new Uint16Array(INITIAL_ROWS * 2),
    slice: new Int32Array(INITIAL_ROWS),
    sliceEnd: new Float64Array(INITIAL_ROWS),
    slices: new Uint16Array(INITIAL_ROWS),
    /** Packets whose payload was looked at, or `READ_ENOUGH`. */
    reads: new Uint8Array(INITIAL_ROWS),
    echoPayload: new Int32Array(INITIAL_ROWS),
  });

  constructor(limits: TrafficLimits = TRAFFIC_LIMITS) {
    this.finder = new FlowFinder(this.traffic, limits);
    this.pathLimit = limits.flows;
    this.pathIndex.add(-1, 0, 0, 0);
  }

  // What is rare is kept out of this method, so that the compiler has room to inline what is not.
  add(packet: Packet): void {
    const { flows, frames } = this.traffic;
    const isOrdinary = packet.outcome === Outcome.Decoded && !packet.duplicate;
    if (isOrdinary) frames.decoded++;
    else this.countOddFrame(packet);

    const { layer3, time } = packet;
    if (layer3 === Layer3.None || (layer3 === Layer3.Other && !packet.hasSourceMac)) return;
    const isTcp = packet.protocol === IpProtocol.Tcp && packet.hasTransport;
    // A packet list may not give the flags; its segments then count as ordinary ones.
    const flags = !isTcp ? 0 : packet.tcpFlags < 0 ? TcpFlag.Ack : packet.tcpFlags;
    const half = this.finder.halfOf(packet, flags);
    const flow = half >> 1;
    if (flow === this.live.count) addRow(this.live);
    if (packet.duplicate) return this.addDuplicate(half, packet, flags);

    flows.packets[half]++;
    flows.bytes[half] += packet.length;
    flows.payload[half] += packet.payloadLength;
    if (time >= flows.end[flow]) flows.end[flow] = time;
    else if (time < flows.start[flow]) flows.start[flow] = time;
    if (isOpeningSyn(flags)) flows.syns[half]++;
    this.addToSlice(half, packet);
    const path = this.addToPath(half, packet);
    if (packet.tunnelDepth > 0 || packet.fragment !== Fragment.No) this.noteWrapping(flow, packet);
    if (packet.outcome === Outcome.Malformed) return;

    if (isTcp) {
      if (flags !== this.live.flags[half] - 1) this.noteFlags(half, flags);
    } else if (isIcmp(packet.protocol) && packet.hasTransport) return this.noteIcmp(half, path, packet);
    if (packet.payloadEnd > packet.payloadStart && this.live.reads[flow] !== READ_ENOUGH)
      this.readPayload(half, path, packet);
  }

  /** A name that the capture file itself gives an address. */
  addName(address: string, name: string): void {
    this.facts.nameFromFile(parseNetwork(address).words, name);
  }

  askedNames(): AskedNames {
    return this.facts.domains.askedNames();
  }

  private countOddFrame({ outcome, reason, duplicate }: Packet): void {
    if (duplicate) return void this.traffic.frames.duplicated++;
    const { faults } = this.traffic.frames;
    for (const fault of faults) {
      if (fault.reason === reason && fault.outcome === outcome) {
        fault.frames++;
        return;
      }
    }
    faults.push({ outcome, reason, frames: 1 });
  }

  private addDuplicate(half: number, packet: Packet, flags: number): void {
    const { flows } = this.traffic;
    flows.duplicates[half]++;
    if (isOpeningSyn(flags)) flows.duplicateSyns[half]++;
    this.facts.countDuplicate(half >> 1, packet, (half & 1) === CLIENT);
  }

  private noteWrapping(flow: number, packet: Packet): void {
    const { traits } = this.traffic.flows;
    if (packet.fragment !== Fragment.No) traits[flow] |= Trait.Fragmented;
    if (packet.tunnel === '') return;
    traits[flow] |= Trait.Tunnelled;
    this.facts.tunnel(packet);
  }

  private noteFlags(half: number, flags: number): void {
    const { flows } = this.traffic;
    const flow = half >> 1;
    this.live.flags[half] = flags + 1;
    flows.flags[half] |= flags;
    if ((half & 1) === SERVER) {
      if (flags & TcpFlag.Syn) flows.traits[flow] |= Trait.Accepted;
    } else if (areIllegalFlags(flags)) flows.traits[flow] |= Trait.IllegalFlags;
    else if ((flags & (TcpFlag.Ack | TcpFlag.Rst)) === TcpFlag.Ack) flows.traits[flow] |= Trait.Acknowledged;
  }

  private addToSlice(half: number, { time, length }: Packet): void {
    const { live } = this;
    const { slices } = this.traffic;
    const flow = half >> 1;
    const left = live.sliceEnd[flow] - time;
    // A packet a little out of order joins the open slice.
    if (!(left > 0 && left <= 3)) this.openSlice(flow, time);
    const at = 2 * live.slice[flow] + (half & 1);
    slices.packets[at]++;
    slices.bytes[at] += length;
  }

  private openSlice(flow: number, time: number): void {
    const { live } = this;
    const { slices } = this.traffic;
    const age = time - slices.second[live.slice[flow]];
    if (live.slices[flow] > 0 && age >= -2 && time < live.sliceEnd[flow]) return;
    const slice = (live.slice[flow] = addRow(slices));
    slices.flow[slice] = flow;
    slices.second[slice] = Math.min(Math.max(time, 0), 0xffffffff);
    slices.span[slice] = spanOfSlice(live.slices[flow]);
    live.sliceEnd[flow] = Math.floor(time) + slices.span[slice];
    if (live.slices[flow] < 0xffff) live.slices[flow]++;
  }

  private addToPath(half: number, packet: Packet): number {
    const { live } = this;
    const { paths } = this.traffic;
    const { macs } = packet;
    // Never 0, which is what a half starts with.
    const signature = (Math.imul(macs[0] ^ macs[1], 0x9e3779b1) + (macs[2] ^ macs[3]) * 2) | 1;
    if (live.macs[half] !== signature) {
      live.macs[half] = signature;
      this.changePath(half, packet);
    }
    const path = live.path[half];
    paths.packets[path]++;
    if (packet.outcome === Outcome.Malformed) paths.malformed[path]++;
    else if (packet.badChecksum && packet.outcome === Outcome.Decoded) paths.badChecksums[path]++;
    return path;
  }

  private changePath(half: number, packet: Packet): void {
    const { flows, paths } = this.traffic;
    // A flood from random MACs would otherwise add a path with each frame.
    const limit = flows.traits[half >> 1] & Trait.Folded ? FOLDED_PATH_LIMIT : this.pathLimit;
    if (this.live.path[half] !== 0 && paths.count >= limit) return;
    const path = (this.live.path[half] = this.pathOf(half, packet));
    const first = flows.path[half];
    if (paths.packets[first] === paths.badChecksums[first] + paths.malformed[first]) flows.path[half] = path;
  }

  private pathOf(half: number, packet: Packet): number {
    const { flows, paths, macs } = this.traffic;
    const isArp = packet.layer3 === Layer3.Arp;
    const from = isArp ? ARP_SENDER_MAC : SOURCE_MAC;
    const sourceMac =
      isArp || packet.hasSourceMac ? macs.internWords(packet.macs[from], packet.macs[from + 1], 0, 0) : 0;
    const destinationMac = packet.hasDestinationMac
      ? macs.internWords(packet.macs[DESTINATION_MAC], packet.macs[DESTINATION_MAC + 1], 0, 0)
      : 0;
    const operation = isArp ? packet.arpOperation & 15 : 0;
    const source = flows.address[half];
    const destination = flows.address[half ^ 1];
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

  private noteIcmp(half: number, path: number, packet: Packet): void {
    const { flows } = this.traffic;
    const flow = half >> 1;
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
    else if (packet.protocol === IpProtocol.Icmpv6) this.readPayload(half, path, packet);
  }

  private readPayload(half: number, path: number, packet: Packet): void {
    const { flows } = this.traffic;
    const { reads } = this.live;
    const flow = half >> 1;
    if (packet.fragment === Fragment.Later || reads[flow] === READ_ENOUGH) return;
    let application = flows.application[flow];
    if (application === Application.Unknown) {
      application = flows.application[flow] = identify(packet);
      if (application === Application.Unknown) {
        if (++reads[flow] === IDENTIFY_ATTEMPTS) reads[flow] = READ_ENOUGH;
        return;
      }
      reads[flow] = 0;
    }
    const worthReading = PACKETS_WORTH_READING[application];
    if (worthReading !== Infinity && ++reads[flow] >= worthReading) reads[flow] = READ_ENOUGH;
    this.facts.turnTo(packet, flow, path);
    readApplication(application, packet, (half & 1) === CLIENT, this.facts);
  }
}
