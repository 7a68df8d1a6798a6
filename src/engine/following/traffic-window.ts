import type { ResolvedName } from '../capture/records.ts';
import { formatAddressBytes } from '../decode/address.ts';
import type { Packet } from '../decode/packet.ts';
import { joinTurns } from '../summaries/combine.ts';
import type { Recording } from '../summaries/part.ts';
import type { Traffic } from '../traffic/traffic.ts';
import { LiveRecording } from './live-recording.ts';

/** How many rows of the other tables cost about as much as a flow. */
const SLICES_PER_FLOW = 8;
const FACTS_PER_FLOW = 6;

/** The window in a form that can be stored. */
export interface Halves {
  older: Recording | null;
  newer: Recording | null;
  /** All that were ever added. */
  packets: number;
}

/** The latest traffic, in two halves. When the newer is full, the older is forgotten. */
export class TrafficWindow {
  packets: number;
  /** If set, it is given each packet too. */
  sideRecording: LiveRecording | null = null;
  private older: Recording | null;
  /** What the newer half held before a restart. */
  private resumed: Recording | null;
  private live = new LiveRecording();
  private readonly flowsPerHalf: number;

  constructor(maxFlows: number, { older, newer, packets }: Halves = { older: null, newer: null, packets: 0 }) {
    this.flowsPerHalf = maxFlows / 2;
    this.older = older;
    this.resumed = newer;
    this.packets = packets;
  }

  add(packet: Packet): void {
    packet.number = ++this.packets;
    this.live.add(packet);
    this.sideRecording?.add(packet);
  }

  addNames(names: ResolvedName[]): void {
    for (const { address, name } of names) this.live.recorder.addName(formatAddressBytes(address), name);
  }

  get isFull(): boolean {
    return sizeOf(this.live.recorder.traffic) + (this.resumed ? sizeOf(this.resumed.traffic) : 0) >= this.flowsPerHalf;
  }

  /** Begins a new half, and says whether traffic was forgotten. */
  turn(): boolean {
    const forgets = this.older !== null;
    this.older = this.halves().newer;
    this.resumed = null;
    this.live = new LiveRecording();
    return forgets;
  }

  /** Null before the first packet. It is valid until the next one is added. */
  whole(): Recording | null {
    return joined([this.older, this.resumed, this.live.soFar()]);
  }

  halves(): Halves {
    return { older: this.older, newer: joined([this.resumed, this.live.soFar()]), packets: this.packets };
  }
}

function joined(recordings: (Recording | null)[]): Recording | null {
  const present = recordings.filter((recording) => recording !== null);
  return present.length > 0 ? joinTurns(present) : null;
}

/** In flows. */
function sizeOf({ flows, slices, paths, operations, domains, statements, names, texts }: Traffic): number {
  const facts = paths.count + operations.count + domains.count + statements.count + names.count + texts.length;
  return Math.max(flows.count, slices.count / SLICES_PER_FLOW, facts / FACTS_PER_FLOW);
}
