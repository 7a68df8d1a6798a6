import { sharedBits } from '../decode/address.ts';
import { DESTINATION, SOURCE, type Packet } from '../decode/packet.ts';
import { countAddress, createDistinctCounter } from './distinct-counter.ts';
import { STAND_IN, StandIn } from './stand-ins.ts';
import { addRow, createTable, INITIAL_ROWS } from './table.ts';
import type { Fold, Traffic } from './traffic.ts';

export interface AddressLimits {
  /** New addresses that one peer may meet in a rush before further ones are folded. */
  strangers: number;
  /** Addresses in all, past which every new one is folded. */
  addresses: number;
}

/** A peer that meets fewer new addresses a second than this is in no rush. */
const CALM_RATE = 100;
/** How long folding goes on after the rush has ended. */
const AFTERMATH_SECONDS = 10;

/** Gives a packet's addresses their rows, and folds those of a flood or an internet-wide scan as they come. */
export class AddressBook {
  source = 0;
  destination = 0;
  /** One of the two stands for many. */
  folded = false;

  private readonly traffic: Traffic;
  private readonly limits: AddressLimits;
  private readonly folds = new Map<number, Fold>();
  /** A leaky bucket for each address. */
  private readonly rush = createTable({ level: new Float64Array(INITIAL_ROWS), time: new Float64Array(INITIAL_ROWS) });

  constructor(traffic: Traffic, limits: AddressLimits) {
    this.traffic = traffic;
    this.limits = limits;
  }

  resolve(packet: Packet): void {
    const { addresses } = this.traffic;
    // A flood keeps its destination, and a scan its source.
    this.source = addresses.findLikely(this.source, packet.addresses, SOURCE);
    this.destination = addresses.findLikely(this.destination, packet.addresses, DESTINATION);
    this.folded = false;
    if (this.destination < 0) this.destination = this.admit(packet, DESTINATION, Math.max(0, this.source));
    if (this.source < 0) this.source = this.admit(packet, SOURCE, this.destination);
  }

  /** For frames without IP: each MAC stands in for an address. */
  resolveMacs({ macs, hasDestinationMac }: Packet): void {
    const { addresses } = this.traffic;
    const isFull = addresses.count >= this.limits.addresses;
    this.source = isFull ? 0 : addresses.internWords(STAND_IN, StandIn.Mac, macs[0], macs[1]);
    this.destination =
      isFull || !hasDestinationMac ? 0 : addresses.internWords(STAND_IN, StandIn.Mac, macs[2], macs[3]);
    this.folded = isFull;
  }

  private admit(packet: Packet, at: number, peer: number): number {
    const { addresses } = this.traffic;
    const isFull = addresses.count >= this.limits.addresses;
    if (!isFull && (peer === 0 || !this.isRushed(peer, packet))) return addresses.intern(packet.addresses, at);

    // When the table is full, peers without a fold share one, or each would add a row.
    const fold = this.folds.get(peer) ?? this.foldFor(isFull && this.folds.size > 1000 ? 0 : peer, packet, at);
    fold.sharedBits = Math.min(fold.sharedBits, sharedBits(fold.first, 0, packet.addresses, at));
    countAddress(fold.distinct, packet.addresses, at);
    this.folded = true;
    return fold.address;
  }

  private isRushed(peer: number, { time }: Packet): boolean {
    const { rush } = this;
    while (rush.count <= peer) addRow(rush);
    const leaked = Math.max(0, rush.level[peer] - Math.abs(time - rush.time[peer]) * CALM_RATE);
    rush.level[peer] = Math.min(leaked + 1, this.limits.strangers + AFTERMATH_SECONDS * CALM_RATE);
    rush.time[peer] = time;
    return rush.level[peer] > this.limits.strangers;
  }

  private foldFor(peer: number, packet: Packet, at: number): Fold {
    let fold = this.folds.get(peer);
    if (!fold) {
      fold = {
        address: this.traffic.addresses.internWords(STAND_IN, StandIn.Fold, 0, peer),
        peer,
        first: packet.addresses.slice(at, at + 4),
        sharedBits: 128,
        distinct: createDistinctCounter(),
      };
      this.folds.set(peer, fold);
      this.traffic.folds.push(fold);
    }
    return fold;
  }
}
