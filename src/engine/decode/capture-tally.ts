import type { Capture, Health } from '../../shared/analysis.ts';
import { plural } from '../../shared/format.ts';
import { PACKET_LIST } from '../capture/frame.ts';
import { directionBytes, linkTypeName } from './link-types.ts';
import { OpaqueFrames } from './opaque-frames.ts';
import { Outcome, type Packet } from './packet.ts';

/** Interfaces and queues reorder frames by less than this, and a network in use is not silent for longer than that. */
const BACKWARD_JUMP_SECONDS = 1;
const FORWARD_JUMP_SECONDS = 86_400;
const MAX_CLOCK_JUMPS = 100;

const isoTime = (seconds: number, nanoseconds: number): string =>
  `${new Date(seconds * 1000).toISOString().slice(0, 19)}.${String(nanoseconds).padStart(9, '0')}Z`;

/** What can be said of a capture as a whole from its records. */
export class CaptureTally {
  readonly clockJumps: Health['clockJumps'] = [];
  private packets = 0;
  private bytes = 0;
  private untimed = 0;
  private snapped = 0;
  private jumps = 0;
  private previousTime = NaN;
  private firstSeconds = Infinity;
  private firstNanoseconds = 0;
  private lastTime = -Infinity;
  private lastSeconds = -Infinity;
  private lastNanoseconds = 0;
  private linkType = -2;
  private packetsBeforeLinkType = 0;
  private readonly linkTypes = new Set<number>();
  private readonly opaque = new OpaqueFrames();

  add(packet: Packet): void {
    if (packet.linkType !== this.linkType) this.turnTo(packet.linkType);
    this.packets++;
    this.bytes += packet.length;
    if (packet.payloadEnd - packet.payloadStart < packet.payloadLength && packet.end > packet.start) this.snapped++;
    if (packet.outcome === Outcome.Unsupported) this.opaque.add(packet.reason);
    if (packet.hasTime !== true) {
      this.untimed++;
      return;
    }
    const { time } = packet;
    if (time > this.lastTime && time - this.previousTime <= FORWARD_JUMP_SECONDS) this.setLast(packet);
    else this.addOddTime(packet);
    this.previousTime = time;
  }

  get isPacketList(): boolean {
    return this.linkTypes.has(PACKET_LIST);
  }

  totals(): Omit<Capture, 'files'> {
    const hasTimes = this.untimed < this.packets;
    return {
      packets: this.packets,
      bytes: this.wireBytes(),
      firstTime: hasTimes ? isoTime(this.firstSeconds, this.firstNanoseconds) : null,
      lastTime: hasTimes ? isoTime(this.lastSeconds, this.lastNanoseconds) : null,
      linkTypes: [...new Set([...this.linkTypes].map(linkTypeName))],
    };
  }

  limits(): string[] {
    const { untimed, snapped, jumps } = this;
    return [
      untimed > 0 &&
        `The time is missing from ${plural(untimed, 'frame')}, so rates and rhythms there cannot be judged.`,
      snapped > 0 &&
        `The payload of ${plural(snapped, 'frame')} was not captured whole, so names, logins and commands may be missed.`,
      jumps > MAX_CLOCK_JUMPS && `The clock jumps ${plural(jumps, 'time')}; the first ${MAX_CLOCK_JUMPS} are listed.`,
      ...(this.unreadable() ? [] : this.opaque.limits()),
    ].filter((sentence) => sentence !== false);
  }

  /** Why no verdict is possible, if most of the traffic cannot be looked into. */
  unreadable(): string | null {
    return this.opaque.whyUnreadable(this.packets, this.totals().linkTypes);
  }

  /** The first frame, one that is no later than an earlier one, or one after a long silence. */
  private addOddTime(packet: Packet): void {
    const { seconds, nanoseconds, time } = packet;
    if (seconds > this.lastSeconds || (seconds === this.lastSeconds && nanoseconds > this.lastNanoseconds)) {
      this.setLast(packet);
    }
    if (seconds < this.firstSeconds || (seconds === this.firstSeconds && nanoseconds < this.firstNanoseconds)) {
      this.firstSeconds = seconds;
      this.firstNanoseconds = nanoseconds;
    }
    const step = time - this.previousTime;
    if ((step < -BACKWARD_JUMP_SECONDS || step > FORWARD_JUMP_SECONDS) && this.jumps++ < MAX_CLOCK_JUMPS) {
      this.clockJumps.push({ frame: packet.number, seconds: step });
    }
  }

  private setLast({ time, seconds, nanoseconds }: Packet): void {
    this.lastTime = time;
    this.lastSeconds = seconds;
    this.lastNanoseconds = nanoseconds;
  }

  private turnTo(linkType: number): void {
    this.bytes = this.wireBytes();
    this.packetsBeforeLinkType = this.packets;
    this.linkTypes.add((this.linkType = linkType));
  }

  private wireBytes(): number {
    return Math.max(this.bytes - (this.packets - this.packetsBeforeLinkType) * directionBytes(this.linkType), 0);
  }
}
