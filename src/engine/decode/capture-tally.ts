import type { Capture, Health } from '../../shared/analysis.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { PACKET_LIST } from '../capture/frame.ts';
import { adviceForLink, linkTypeName, UNKNOWN_LINK_TYPE } from './link-types.ts';
import { ENCRYPTED_WIFI, WIFI_WITHOUT_DATA } from './link/wifi.ts';
import { NAMED_HOST } from './packet-list/row-decoder.ts';
import { Outcome, type Packet } from './packet.ts';

/** Interfaces and queues reorder frames by less than this, and a network in use is not silent for longer than that. */
const BACKWARD_JUMP_SECONDS = 1;
const FORWARD_JUMP_SECONDS = 86_400;
const MAX_CLOCK_JUMPS = 100;

const NAMES_ADVICE = 'Turn off View > Name Resolution in Wireshark and export the list again.';
const WIFI_ADVICE =
  'Decrypt it with the network key (airdecap-ng writes a plain capture), or capture on the wired side of the access point.';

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
  private lastSeconds = -Infinity;
  private lastNanoseconds = 0;
  private linkType = -2;
  private readonly linkTypes = new Set<number>();
  private readonly unsupported = new Map<string, number>();

  add(packet: Packet): void {
    this.packets++;
    this.bytes += packet.length;
    if (packet.linkType !== this.linkType) this.linkTypes.add((this.linkType = packet.linkType));
    if (packet.payloadEnd - packet.payloadStart < packet.payloadLength && packet.end > packet.start) this.snapped++;
    if (packet.outcome === Outcome.Unsupported) {
      this.unsupported.set(packet.reason, (this.unsupported.get(packet.reason) ?? 0) + 1);
    }
    if (!packet.hasTime) {
      this.untimed++;
      return;
    }

    const { seconds, nanoseconds, time } = packet;
    if (seconds > this.lastSeconds || (seconds === this.lastSeconds && nanoseconds > this.lastNanoseconds)) {
      this.lastSeconds = seconds;
      this.lastNanoseconds = nanoseconds;
    }
    if (seconds < this.firstSeconds || (seconds === this.firstSeconds && nanoseconds < this.firstNanoseconds)) {
      this.firstSeconds = seconds;
      this.firstNanoseconds = nanoseconds;
    }
    const step = time - this.previousTime;
    if ((step < -BACKWARD_JUMP_SECONDS || step > FORWARD_JUMP_SECONDS) && this.jumps++ < MAX_CLOCK_JUMPS) {
      this.clockJumps.push({ frame: packet.number, seconds: step });
    }
    this.previousTime = time;
  }

  get isPacketList(): boolean {
    return this.linkTypes.has(PACKET_LIST);
  }

  totals(): Omit<Capture, 'files'> {
    const hasTimes = this.untimed < this.packets;
    return {
      packets: this.packets,
      bytes: this.bytes,
      firstTime: hasTimes ? isoTime(this.firstSeconds, this.firstNanoseconds) : null,
      lastTime: hasTimes ? isoTime(this.lastSeconds, this.lastNanoseconds) : null,
      linkTypes: [...new Set([...this.linkTypes].map(linkTypeName))],
    };
  }

  limits(): string[] {
    const { untimed, snapped, jumps } = this;
    const named = this.unsupported.get(NAMED_HOST) ?? 0;
    const opaque = this.unreadable() ? [] : this.opaqueFrames();
    return [
      untimed > 0 &&
        `The time is missing from ${plural(untimed, 'frame')}, so rates and rhythms there cannot be judged.`,
      snapped > 0 &&
        `The payload of ${plural(snapped, 'frame')} was not captured whole, so names, logins and commands may be missed.`,
      jumps > MAX_CLOCK_JUMPS && `The clock jumps ${plural(jumps, 'time')}; the first ${MAX_CLOCK_JUMPS} are listed.`,
      named > 0 && `Not analysed: ${plural(named, 'row')} with a name in place of an address. ${NAMES_ADVICE}`,
      ...opaque.map(([reason, frames]) => `Not analysed: ${plural(frames, 'frame')} of ${describeOpaque(reason)}.`),
    ].filter((sentence) => sentence !== false);
  }

  /** Why no verdict is possible, if most of the traffic cannot be looked into. */
  unreadable(): string | null {
    const opaque = this.opaqueFrames();
    const opaqueCount = opaque.reduce((sum, [, frames]) => sum + frames, 0);
    // Beacons and acknowledgements fill any Wi-Fi capture, and count for neither side.
    const traffic = this.packets - (this.unsupported.get(WIFI_WITHOUT_DATA) ?? 0);
    const opening = 'This capture cannot be analysed, because';
    if (traffic === 0 && this.packets > 0) {
      return `${opening} it holds only Wi-Fi management and control frames. Capture on the wired side of the access point.`;
    }
    if ((this.unsupported.get(NAMED_HOST) ?? 0) * 2 > traffic)
      return `${opening} it lists hosts by name. ${NAMES_ADVICE}`;
    if (opaqueCount * 2 <= traffic) return null;

    const [reason, frames] = opaque[0];
    const share = frames === this.packets ? 'it holds only' : `${formatCount(frames)} of its frames are`;
    const advice =
      reason === ENCRYPTED_WIFI
        ? WIFI_ADVICE
        : (adviceForLink(reason) ??
          `It has ${this.totals().linkTypes.join(', ')}; capture on an Ethernet interface instead.`);
    return `${opening} ${share} ${describeOpaque(reason)}, in which no IP packets can be read. ${advice}`;
  }

  /** Most frames first. */
  private opaqueFrames(): [reason: string, frames: number][] {
    return [...this.unsupported]
      .filter(([reason]) => reason === ENCRYPTED_WIFI || reason === UNKNOWN_LINK_TYPE || adviceForLink(reason))
      .sort(([, first], [, second]) => second - first);
  }
}

const describeOpaque = (reason: string): string =>
  reason === UNKNOWN_LINK_TYPE ? 'traffic of an unknown link type' : `${reason} traffic`;
