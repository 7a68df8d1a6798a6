import {
  ARP_SENDER_MAC,
  DESTINATION,
  hasPorts,
  IpProtocol,
  Layer3,
  SOURCE,
  SOURCE_MAC,
  TcpFlag,
  type Packet,
} from '../decode/packet.ts';
import { AddressBook, type AddressLimits } from './address-book.ts';
import {
  comesFromServer,
  echoPort,
  isClaim,
  isEchoReply,
  isIcmp,
  isIcmpError,
  isOpeningSyn,
  isUnconfigured,
} from './direction.ts';
import { KeyIndex } from './key-index.ts';
import { RecentFlows } from './recent-flows.ts';
import { addRow, createTable, INITIAL_ROWS } from './table.ts';
import { ARP, CLIENT, LINK, SERVER, Trait, type Traffic } from './traffic.ts';

export interface FlowLimits {
  /** Flows that one client may open to one server before their client ports are dropped. */
  flowsPerPair: number;
  /** Flows in all, past which client ports are dropped; half as many again, and server ports are too. */
  flows: number;
}

/** After this long a silence, a datagram starts a new flow. */
export const IDLE_SECONDS = 120;
/** A SYN within this time of one that failed is the same attempt. */
export const RETRY_SECONDS = 70;
/** Pairs share this many counters, so a pair's flows are counted at no cost in memory. */
const PAIR_COUNTERS = 1 << 16;

/** Finds or starts the flow that a packet belongs to. */
export class FlowFinder {
  private readonly traffic: Traffic;
  private readonly book: AddressBook;
  private readonly limits: FlowLimits;
  private readonly index = new KeyIndex();
  /** For each key, the flow that now has it. */
  private readonly current = createTable({ flow: new Int32Array(INITIAL_ROWS) });
  private readonly keysOfPair = new Uint32Array(PAIR_COUNTERS);
  private readonly key = new Int32Array(4);
  private readonly recent = new RecentFlows();
  private sourceIsLow = false;
  /** `CLIENT` or `SERVER`: who sent the packet that is being looked up. */
  private side = CLIENT;

  constructor(traffic: Traffic, limits: AddressLimits & FlowLimits) {
    this.traffic = traffic;
    this.book = new AddressBook(traffic, limits);
    this.limits = limits;
  }

  /** The half, `2 * flow + side`, that the packet adds to. */
  halfOf(packet: Packet, flags: number): number {
    if (packet.layer3 !== Layer3.Ipv4 || !hasPorts(packet)) return this.lookUp(packet, flags);
    const half = this.recent.find(packet);
    return half >= 0 && !this.hasEnded(half >> 1, packet, flags) ? half : this.lookUpAndRemember(packet, flags);
  }

  /** Marks the flow that an ICMP error quotes. */
  markUnreachable(packet: Packet): void {
    const { addresses, flows } = this.traffic;
    const source = addresses.find(packet.quotedAddresses, SOURCE);
    const destination = addresses.find(packet.quotedAddresses, DESTINATION);
    const known = this.find(
      source,
      destination,
      packet.quotedSourcePort,
      packet.quotedDestinationPort,
      packet.quotedProtocol,
    );
    if (known >= 0) flows.traits[this.current.flow[known]] |= Trait.Unreachable;
  }

  private lookUpAndRemember(packet: Packet, flags: number): number {
    const half = this.lookUp(packet, flags);
    const isFolded = this.traffic.flows.traits[half >> 1] & Trait.Folded;
    if (!isFolded && !isUnconfigured(packet.sourcePort, packet.addresses, SOURCE)) this.recent.remember(packet, half);
    return half;
  }

  private lookUp(packet: Packet, flags: number): number {
    if (packet.layer3 === Layer3.Other) this.book.resolveMacs(packet);
    else this.book.resolve(packet);
    const isIp = packet.layer3 <= Layer3.Ipv6;
    const flow = isIp && hasPorts(packet) ? this.flowWithPortsOf(packet, flags) : this.portlessFlowOf(packet, isIp);
    return 2 * flow + this.side;
  }

  private flowWithPortsOf(packet: Packet, flags: number): number {
    const { source, destination, folded } = this.book;
    const known = folded
      ? -1
      : this.find(source, destination, packet.sourcePort, packet.destinationPort, this.kindOf(packet));
    if (known < 0) return this.newKeyFlowOf(packet, flags);
    const flow = this.resume(known);
    return this.hasEnded(flow, packet, flags) ? this.startWithPorts(packet, flags) : flow;
  }

  /** Leaves the key in `key`, where `start` takes it from. */
  private find(source: number, destination: number, sourcePort: number, destinationPort: number, kind: number): number {
    const { key } = this;
    const sourceIsLow = source < destination || (source === destination && sourcePort <= destinationPort);
    key[0] = sourceIsLow ? source : destination;
    key[1] = sourceIsLow ? destination : source;
    key[2] = sourceIsLow ? (sourcePort << 16) | destinationPort : (destinationPort << 16) | sourcePort;
    key[3] = kind;
    this.sourceIsLow = sourceIsLow;
    return this.index.find(key, 0);
  }

  private resume(keyRow: number): number {
    const flow = this.current.flow[keyRow];
    const clientIsLow = (this.traffic.flows.traits[flow] & Trait.ClientIsLow) !== 0;
    this.side = clientIsLow === this.sourceIsLow ? CLIENT : SERVER;
    return flow;
  }

  /** Whether the packet starts a new conversation between the same ports. */
  private hasEnded(flow: number, packet: Packet, flags: number): boolean {
    const { flows } = this.traffic;
    if (packet.protocol === IpProtocol.Tcp && !isOpeningSyn(flags)) return false;
    if (packet.duplicate || flows.count >= this.limits.flows) return false;
    const silence = packet.time - flows.end[flow];
    if (packet.protocol !== IpProtocol.Tcp) return silence > IDLE_SECONDS;
    return silence > RETRY_SECONDS || (flows.traits[flow] & (Trait.Acknowledged | Trait.Guessed)) !== 0;
  }

  private newKeyFlowOf(packet: Packet, flags: number): number {
    const { source, destination, folded } = this.book;
    const { flows } = this.traffic;
    const pair = Math.imul(source + destination, 0x9e3779b1 + (source ^ destination) * 2) >>> 16;
    if (!folded && flows.count < this.limits.flows && this.keysOfPair[pair] < this.limits.flowsPerPair) {
      this.keysOfPair[pair]++;
      return this.startWithPorts(packet, flags);
    }
    const keepsServerPort = flows.count < this.limits.flows * 1.5;
    const sourcePort = keepsServerPort ? packet.sourcePort : 0;
    const destinationPort = keepsServerPort ? packet.destinationPort : 0;
    const { protocol } = packet;
    let known = this.find(source, destination, 0, destinationPort, protocol);
    if (known < 0) known = this.find(source, destination, sourcePort, 0, protocol);
    if (known >= 0) return this.resume(known);

    const traits = Trait.Folded | openingTraits(packet, flags) | (keepsServerPort ? 0 : Trait.NoPorts);
    return traits & Trait.ServerFirst
      ? this.start(packet, protocol, sourcePort, 0, protocol, traits)
      : this.start(packet, protocol, 0, destinationPort, protocol, traits);
  }

  private startWithPorts(packet: Packet, flags: number): number {
    const { protocol, sourcePort, destinationPort } = packet;
    return this.start(packet, protocol, sourcePort, destinationPort, this.kindOf(packet), openingTraits(packet, flags));
  }

  private kindOf(packet: Packet): number {
    const isByCard = isUnconfigured(packet.sourcePort, packet.addresses, SOURCE) && packet.hasSourceMac;
    return isByCard ? (this.claimant(packet, SOURCE_MAC) << 9) | packet.protocol : packet.protocol;
  }

  private portlessFlowOf(packet: Packet, isIp: boolean): number {
    let protocol = packet.protocol;
    let sourcePort = 0;
    let destinationPort = 0;
    let variant = 0;
    let traits = this.book.folded ? Trait.Folded : 0;
    if (packet.layer3 === Layer3.Arp) {
      protocol = ARP;
      destinationPort = packet.arpOperation;
      variant = this.claimant(packet, ARP_SENDER_MAC);
    } else if (!isIp) {
      protocol = LINK;
      destinationPort = packet.etherType || 1;
    } else if (isIcmp(protocol) && packet.hasTransport) {
      if (isEchoReply(packet)) {
        sourcePort = echoPort(protocol);
        traits |= Trait.ServerFirst;
      } else {
        destinationPort = packet.icmpType << 8;
        if (destinationPort !== echoPort(protocol)) destinationPort |= packet.icmpCode;
        if (isIcmpError(packet)) traits |= Trait.Reaction;
        if (isClaim(protocol, destinationPort) && packet.hasSourceMac) variant = this.claimant(packet, SOURCE_MAC);
      }
    } else {
      variant = 1;
      traits |= Trait.NoPorts;
    }
    const kind = (variant << 9) | protocol;
    const known = this.find(this.book.source, this.book.destination, sourcePort, destinationPort, kind);
    return known >= 0 ? this.resume(known) : this.start(packet, protocol, sourcePort, destinationPort, kind, traits);
  }

  /** Several cards can claim one address, and each card's claims are a flow of their own. */
  private claimant({ macs }: Packet, at: number): number {
    const { traffic } = this;
    return traffic.flows.count < this.limits.flows ? traffic.macs.internWords(macs[at], macs[at + 1], 0, 0) : 0;
  }

  private start(
    packet: Packet,
    protocol: number,
    sourcePort: number,
    destinationPort: number,
    kind: number,
    traits: number,
  ): number {
    const { flows } = this.traffic;
    const { source, destination } = this.book;
    let keyRow = this.find(source, destination, sourcePort, destinationPort, kind);
    if (keyRow < 0) {
      keyRow = addRow(this.current);
      this.index.intern(this.key, 0);
    }
    const flow = (this.current.flow[keyRow] = addRow(flows));
    const side = (this.side = traits & Trait.ServerFirst ? SERVER : CLIENT);
    flows.address[2 * flow + side] = source;
    flows.address[2 * flow + 1 - side] = destination;
    flows.port[2 * flow + side] = sourcePort;
    flows.port[2 * flow + 1 - side] = destinationPort;
    flows.protocol[flow] = protocol;
    flows.traits[flow] = traits | (this.sourceIsLow === (side === CLIENT) ? Trait.ClientIsLow : 0);
    flows.start[flow] = flows.end[flow] = packet.time;
    flows.firstFrame[flow] = packet.number;
    return flow;
  }
}

function openingTraits(packet: Packet, flags: number): number {
  let traits = comesFromServer(packet, flags) ? Trait.ServerFirst : 0;
  if (packet.protocol !== IpProtocol.Tcp) return traits;
  if (!(flags & TcpFlag.Syn)) traits |= Trait.Guessed;
  else if (packet.transportStart >= 0 && packet.bytes[packet.transportStart + 12] >>> 4 === 5) traits |= Trait.BareSyn;
  return traits;
}
