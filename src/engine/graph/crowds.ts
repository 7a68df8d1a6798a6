// Finds the addresses that are better shown as one node: the sources of a flood, and the silent targets of a sweep.
import { isIpv4, sharedBits, type Network } from '../decode/address.ts';
import { IpProtocol } from '../decode/packet.ts';
import { estimateDistinct } from '../traffic/distinct-counter.ts';
import { ARP, CLIENT, SERVER, Trait, type Traffic } from '../traffic/traffic.ts';
import { isInitialTtl } from './bindings.ts';
import type { Cards } from './cards.ts';
import { FlowState } from './flow-states.ts';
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
  /** How many addresses that makes. */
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
  const strangers = new Map<number, number[]>();
  const silent = new Map<number, number[]>();
  for (let address = 1; address < traffic.addresses.count; address++) {
    const habits = conduct.habits[address];
    const scope = scopes[address];
    if (habits === 0 || cards.bindingOf[address] >= 0 || scope === Scope.Mac || scope === Scope.Unspecified) continue;
    const peer = conduct.peer[address];
    if (scope === Scope.Fold) {
      const opensFirst =
        ((traffic.flows.traits[conduct.firstFlow[address]] & Trait.ServerFirst) !== 0) ===
        (traffic.flows.address[2 * conduct.firstFlow[address] + SERVER] === address);
      if (opensFirst) append(strangers, peer, address);
      else append(silent, 2 * peer, address);
    } else if ((habits & ~Habit.Answered) === (Habit.Opens | Habit.Sends)) append(strangers, peer, address);
    else if ((habits & ~Habit.ManyPeers) === Habit.IsOpenedTo && scope !== Scope.Group) {
      append(silent, 2 * peer + isLocal[address], address);
    }
  }

  const gatherings: Gathering[] = [];
  const isFold = (address: number): boolean => scopes[address] === Scope.Fold;
  for (const [peer, candidates] of strangers) {
    if (candidates.length < CROWD_SIZE && !candidates.some(isFold)) continue;
    // What is sent to a group comes from neighbours announcing themselves.
    const members = scopes[peer] === Scope.Group ? candidates.filter(isFold) : inBursts(input, conduct, candidates);
    if (members.length === 0) continue;
    const crowd = gather(input, 'crowd', peer, members, senderOf(input, conduct, members));
    gatherings.push(crowd);
    // The victim also answers sources whose own packets the capture missed.
    const isAnswer = (address: number): boolean =>
      (traffic.flows.traits[conduct.firstFlow[address]] & (Trait.ServerFirst | Trait.Reaction)) !== 0;
    for (const key of [2 * peer, 2 * peer + 1]) {
      const unheard = silent.get(key) ?? [];
      crowd.members = crowd.members.concat(unheard.filter(isAnswer));
      silent.set(
        key,
        unheard.filter((address) => !isAnswer(address)),
      );
    }
  }
  for (const [key, members] of silent) {
    if (members.length >= RANGE_SIZE || members.some(isFold))
      gatherings.push(gather(input, 'range', key >> 1, members, 0));
  }
  return gatherings;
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
  { traffic }: GatheringInput,
  kind: Gathering['kind'],
  peer: number,
  members: number[],
  senderMac: number,
): Gathering {
  let size = members.length;
  for (const fold of traffic.folds) if (members.includes(fold.address)) size += estimateDistinct(fold.distinct) - 1;
  return { kind, peer, members, size, network: coveringNetwork(traffic, members), senderMac };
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
