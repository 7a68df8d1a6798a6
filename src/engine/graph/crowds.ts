// Finds the addresses that are better shown as one node: the sources of a flood, and the silent targets of a sweep.
import { inNetwork, isIpv4, sharedBits, type Network } from '../decode/address.ts';
import { IpProtocol } from '../decode/packet.ts';
import { estimateDistinct } from '../traffic/distinct-counter.ts';
import { ARP, CLIENT, SERVER, Trait, type Traffic } from '../traffic/traffic.ts';
import { isInitialTtl } from './bindings.ts';
import type { Cards } from './cards.ts';
import { FlowState } from './flow-states.ts';
import { cardOfStandIn } from './hosts.ts';
import { Scope } from './scope.ts';

/** Strangers make a crowd when this many turn up within `BURST_SECONDS`. */
const CROWD_SIZE = 40;
/** Strangers that got answers, as a busy server's clients do, must come far faster. */
const ANSWERED_CROWD_SIZE = 1000;
const BURST_SECONDS = 10;
/** A host's silent targets make a range from this many on. */
const RANGE_SIZE = 16;

export interface Gathering {
  kind: 'crowd' | 'range';
  /** The one address that the members had to do with. */
  peer: number;
  /** Address rows, one of which may stand for many. */
  members: number[];
  /** How many addresses that makes; in a crowd, of those that were heard from. */
  size: number;
  network: Network | null;
  /** The local card that sent a crowd's packets, or 0 if they came through a router. */
  senderMac: number;
}

export interface GatheringInput {
  traffic: Traffic;
  scopes: Uint8Array;
  cards: Cards;
  isLocal: Uint8Array;
  flowState: Uint8Array;
  isDamagedFlow: Uint8Array;
}

const Habit = {
  /** It sent a flow's first packet, or the other end did. */
  Opens: 1,
  IsOpenedTo: 2,
  Sends: 4,
  ManyPeers: 8,
  /** It held a TCP conversation, which a forged address cannot. */
  Converses: 16,
  Answered: 32,
} as const;

interface Conduct {
  habits: Uint8Array;
  peer: Int32Array;
  firstFlow: Int32Array;
}

export function findGatherings(input: GatheringInput): Gathering[] {
  const { traffic, scopes, cards, isLocal } = input;
  const conduct = conductOf(input);
  const { habits } = conduct;
  const isFold = (address: number): boolean => scopes[address] === Scope.Fold;
  const isStranger = (address: number): boolean =>
    isFold(address)
      ? opensFirst(traffic, conduct, address)
      : (habits[address] & ~Habit.Answered) === (Habit.Opens | Habit.Sends);
  const isSilent = (address: number): boolean =>
    isFold(address) || ((habits[address] & ~Habit.ManyPeers) === Habit.IsOpenedTo && scopes[address] !== Scope.Group);

  const isThere = cardsThatAreThere(traffic, cards);
  const byPeer = new Map<number, number[]>();
  for (let address = 1; address < traffic.addresses.count; address++) {
    const isKnown =
      scopes[address] === Scope.Mac
        ? habits[address] & Habit.Sends || isThere[cardOfStandIn(traffic, address)]
        : cards.bindingOf[address] >= 0 || scopes[address] === Scope.Unspecified;
    if (habits[address] !== 0 && !isKnown) append(byPeer, conduct.peer[address], address);
  }

  const gatherings: Gathering[] = [];
  for (const [peer, met] of byPeer) {
    const strangers = met.filter(isStranger);
    // What is sent to a group comes from neighbours announcing themselves.
    const members = scopes[peer] === Scope.Group ? strangers.filter(isFold) : inBursts(input, conduct, strangers);
    let others = met;
    if (members.length > 0) {
      const crowd = withStragglers(input, conduct, peer, members, met);
      gatherings.push(crowd);
      others = without(met, crowd.members);
    }
    for (const silent of Map.groupBy(others.filter(isSilent), (address) => isLocal[address]).values()) {
      if (silent.length >= RANGE_SIZE || silent.some(isFold)) gatherings.push(gather(input, 'range', peer, silent, 0));
    }
  }
  return gatherings;
}

/** By MAC: it sent something, or has an address. A field bus also polls stations that were never installed. */
function cardsThatAreThere({ macs, paths }: Traffic, { bindings }: Cards): Uint8Array {
  const isThere = new Uint8Array(macs.count);
  for (let path = 0; path < paths.count; path++) isThere[paths.sourceMac[path]] = 1;
  for (let row = 0; row < bindings.count; row++) isThere[bindings.mac[row]] = 1;
  return isThere;
}

function opensFirst({ flows }: Traffic, { firstFlow }: Conduct, address: number): boolean {
  const opener = flows.traits[firstFlow[address]] & Trait.ServerFirst ? SERVER : CLIENT;
  return flows.address[2 * firstFlow[address] + opener] === address;
}

/** Adds the sources that a lost or damaged frame made look different, and those known only from the victim's answers. */
function withStragglers(
  input: GatheringInput,
  conduct: Conduct,
  peer: number,
  members: number[],
  met: number[],
): Gathering {
  const { flows, addresses } = input.traffic;
  const network = coveringNetwork(input.traffic, members);
  const start = members.reduce((least, address) => Math.min(least, flows.start[conduct.firstFlow[address]]), Infinity);
  const end = members.reduce((most, address) => Math.max(most, flows.end[conduct.firstFlow[address]]), 0);
  const stragglers = without(met, members).filter((address) => {
    const flow = conduct.firstFlow[address];
    const habits = conduct.habits[address];
    if (habits & Habit.ManyPeers || flows.start[flow] < start - 1 || flows.start[flow] > end + 1) return false;
    const isSoughtByVictim =
      flows.address[2 * flow + CLIENT] === peer &&
      !(flows.traits[flow] & (Trait.Reaction | Trait.NoPorts | Trait.Guessed));
    const isSlight = flows.payload[2 * flow + CLIENT] + flows.payload[2 * flow + SERVER] < 100;
    if (network) return !isSoughtByVictim && isSlight && inNetwork(network, addresses.keys, address * 4);
    return (
      !isSoughtByVictim &&
      !(habits & (Habit.Converses | Habit.Answered)) &&
      !opensFirst(input.traffic, conduct, address)
    );
  });
  const heard = stragglers.filter((address) => conduct.habits[address] & Habit.Sends);
  const crowd = gather(input, 'crowd', peer, members.concat(heard), senderOf(input, conduct, members));
  return { ...crowd, members: members.concat(stragglers) };
}

/** `all` is in rising order. */
function without(all: number[], taken: number[]): number[] {
  const sorted = new Int32Array(taken).sort();
  let next = 0;
  return all.filter((address) => {
    while (sorted[next] < address) next++;
    return sorted[next] !== address;
  });
}

function append(lists: Map<number, number[]>, key: number, value: number): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function conductOf({ traffic: { flows, addresses }, flowState, isDamagedFlow }: GatheringInput): Conduct {
  const habits = new Uint8Array(addresses.count);
  const peer = new Int32Array(addresses.count);
  const firstFlow = new Int32Array(addresses.count);
  for (let flow = 0; flow < flows.count; flow++) {
    if (isDamagedFlow[flow]) continue;
    const traits = flows.traits[flow];
    const opener = traits & Trait.ServerFirst ? SERVER : CLIENT;
    const isTcp = flows.protocol[flow] === IpProtocol.Tcp;
    const isTwoWay = flows.packets[2 * flow + CLIENT] > 0 && flows.packets[2 * flow + SERVER] > 0;
    const isEstablished = flowState[flow] === FlowState.Established;
    const converses =
      isTcp && isEstablished && (isTwoWay || !(traits & Trait.Guessed) || flows.packets[2 * flow + opener] > 3);
    for (let side = CLIENT; side <= SERVER; side++) {
      const address = flows.address[2 * flow + side];
      const other = flows.address[2 * flow + 1 - side];
      if (habits[address] === 0) {
        peer[address] = other;
        firstFlow[address] = flow;
      } else if (peer[address] !== other) habits[address] |= Habit.ManyPeers;
      // A victim's ARP requests and ICMP errors follow from what it was sent.
      const isReaction = habits[address] & Habit.Opens && (traits & Trait.Reaction || flows.protocol[flow] === ARP);
      if (side === opener) habits[address] |= Habit.Opens;
      else if (!isReaction) habits[address] |= Habit.IsOpenedTo;
      if (flows.packets[2 * flow + side] > 0) habits[address] |= Habit.Sends;
      if (converses) habits[address] |= Habit.Converses;
      if (isEstablished && isTwoWay && side === opener) habits[address] |= Habit.Answered;
    }
  }
  return { habits, peer, firstFlow };
}

/** The candidates that arrived in a burst, or on its heels. Others are the internet's background noise. */
function inBursts({ traffic: { flows }, scopes }: GatheringInput, conduct: Conduct, candidates: number[]): number[] {
  const arrivalOf = (address: number): number => flows.start[conduct.firstFlow[address]];
  const members = candidates.filter((address) => scopes[address] === Scope.Fold);
  for (const answered of [0, Habit.Answered]) {
    const arrivals = candidates
      .filter((address) => (conduct.habits[address] & Habit.Answered) === answered && scopes[address] !== Scope.Fold)
      .sort((a, b) => arrivalOf(a) - arrivalOf(b));
    const size = answered && members.length < ANSWERED_CROWD_SIZE ? ANSWERED_CROWD_SIZE : CROWD_SIZE;
    let burstEnd = -1;
    for (let first = 0; first < arrivals.length; first++) {
      const last = first + size - 1;
      if (last < arrivals.length && arrivalOf(arrivals[last]) - arrivalOf(arrivals[first]) <= BURST_SECONDS)
        burstEnd = last;
      const followsOn =
        burstEnd >= 0 && first === burstEnd + 1 && arrivalOf(arrivals[first]) - arrivalOf(arrivals[burstEnd]) <= 2;
      if (followsOn) burstEnd = first;
      if (first <= burstEnd) members.push(arrivals[first]);
    }
  }
  return members;
}

/** The card that most members' packets left, if it is a local device's rather than a router's. */
function senderOf({ traffic: { flows, paths }, cards }: GatheringInput, conduct: Conduct, members: number[]): number {
  const tally = new Map<number, { members: number; direct: number; answeredElsewhere: number }>();
  for (const address of members) {
    const flow = conduct.firstFlow[address];
    const side = flows.address[2 * flow + CLIENT] === address ? CLIENT : SERVER;
    const path = flows.path[2 * flow + side];
    const mac = paths.sourceMac[path];
    let counts = tally.get(mac);
    if (!counts) tally.set(mac, (counts = { members: 0, direct: 0, answeredElsewhere: 0 }));
    counts.members++;
    if (isInitialTtl(paths.ttl[path])) counts.direct++;
    const answeredTo = paths.destinationMac[flows.path[2 * flow + 1 - side]];
    if (answeredTo !== 0 && answeredTo !== mac) counts.answeredElsewhere++;
  }
  const [mac, counts] = [...tally].reduce((best, entry) => (entry[1].members > best[1].members ? entry : best));
  if (counts.members * 2 < members.length || cards.isRouter[mac]) return 0;
  const hasOwnAddress = cards.ownerOf.includes(mac);
  const isLocalSender =
    counts.direct >= 0.9 * counts.members ||
    (hasOwnAddress && (counts.answeredElsewhere * 2 > counts.members || cards.isRouter.includes(1)));
  return isLocalSender ? mac : 0;
}

function gather(
  { traffic, scopes }: GatheringInput,
  kind: Gathering['kind'],
  peer: number,
  members: number[],
  senderMac: number,
): Gathering {
  return {
    kind,
    peer,
    members,
    size: countAddresses(traffic, members),
    network: scopes[members[0]] === Scope.Mac ? null : coveringNetwork(traffic, members),
    senderMac,
  };
}

/** How many addresses distinct rows stand for, those folded while reading included. */
export function countAddresses({ folds }: Traffic, addressRows: number[]): number {
  const folded = folds.filter(({ address }) => addressRows.includes(address));
  return folded.reduce((count, { distinct }) => count + estimateDistinct(distinct) - 1, addressRows.length);
}

/** The narrowest network that holds the addresses, or null if it is too wide to say anything. */
export function coveringNetwork(traffic: Traffic, addressRows: number[]): Network | null {
  const words = traffic.addresses.keys;
  const folds = new Map(traffic.folds.map((fold) => [fold.address, fold]));
  const first = folds.get(addressRows[0])?.first ?? words.slice(addressRows[0] * 4, addressRows[0] * 4 + 4);
  let bits = 128;
  for (const address of addressRows) {
    const fold = folds.get(address);
    bits = Math.min(
      bits,
      fold ? Math.min(fold.sharedBits, sharedBits(first, 0, fold.first, 0)) : sharedBits(first, 0, words, address * 4),
    );
  }
  return bits >= (isIpv4(first, 0) ? 96 + 7 : 16) ? { words: first, bits } : null;
}
