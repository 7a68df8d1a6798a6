import { DESTINATION_MAC, IpProtocol, isIp, Layer3, SOURCE_MAC, type Packet } from './packet.ts';

export const DUPLICATE_WINDOW_SECONDS = 0.005;

const BUCKET_BITS = 12;
/** The state counts the run's frames in steps of two; its lowest bit says that it began under mirroring. */
const MIRRORED = 1;
const ONE_FRAME = 2;

/** How many runs the evidence for mirroring looks back over, and how few are enough. */
const EVIDENCE_RUNS = 2048;
const LEAST_EVIDENCE = 3;

/** Checksums cover what lies beyond these. Link protocols have none, and may differ anywhere. */
const DATAGRAM_BYTES_COMPARED = 48;
const LINK_BYTES_COMPARED = 1500;

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return (product << 15) | (product >>> 17);
}

/**
 * Finds a mirror port's copies. Identical frames, each within the window of the one before, make a run.
 * The second frame of a run is a copy and the rest are repeats, as in a flood. While nearly all runs have an even
 * length, the port doubles everything: then every other frame is a copy, and the rule applies to those that remain.
 */
export class DuplicateFinder {
  /**
   * Two fingerprints a bucket, the newer first. The lowest bit of each says which of the bucket's two runs is its own.
   * Every frame looks here, so it is kept small enough for the processor's nearest cache.
   */
  private readonly prints = new Int32Array(2 << BUCKET_BITS);
  /** Two a run: its state, and the time of its latest frame. */
  private readonly runData = new Float64Array(4 << BUCKET_BITS);
  private runs = 0;
  private evenRuns = 0;

  isCopy(packet: Packet): boolean {
    const { view, networkStart: start, payloadEnd, time, macs } = packet;

    // Two hashes from the network header on, so that VLAN tags and link padding make no difference.
    let place = packet.hasSourceMac === true ? macs[SOURCE_MAC + 1] : 0;
    let print = (packet.hasDestinationMac === true ? macs[DESTINATION_MAC + 1] : 0) ^ packet.payloadLength;
    if (packet.layer3 === Layer3.Ipv4 && packet.ipId !== 0 && payloadEnd - start >= 40) {
      // The usual case, without a loop: the IP id, the addresses, the ports, and TCP's numbers or UDP's checksum.
      place = mix(mix(place, view.getInt32(start + 4, true)), view.getInt32(start + 12, true));
      print = mix(mix(print, view.getInt32(start + 8, true)), view.getInt32(start + 16, true));
      place = mix(mix(place, view.getInt32(start + 20, true)), view.getInt32(start + 28, true));
      print = mix(mix(print, view.getInt32(start + 24, true)), view.getInt32(start + 34, true));
    } else if (payloadEnd - start >= 8) {
      const end = Math.min(payloadEnd, packet.payloadStart + comparedPayload(packet));
      for (let at = start; at + 8 < end; at += 8) {
        place = mix(place, view.getInt32(at, true));
        print = mix(print, view.getInt32(at + 4, true));
      }
      place = mix(place, view.getInt32(end - 8, true));
      print = mix(mix(print, view.getInt32(end - 4, true)), view.getInt32(payloadEnd - 4, true));
    } else {
      place = mix(place, shortPrint(packet));
    }
    print = mix(print, Math.imul(place, 0x85ebca6b));

    const { prints, runData } = this;
    const bucket = (Math.imul(place ^ (print >>> 13), 0xc2b2ae35) >>> (32 - BUCKET_BITS)) << 1;
    const older = prints[bucket + 1];
    const newer = prints[bucket];
    const isNewer = (newer ^ print) >>> 1 === 0;
    if (isNewer || (older ^ print) >>> 1 === 0) {
      const run = (bucket | ((isNewer ? newer : older) & 1)) << 1;
      if (Math.abs(time - runData[run + 1]) <= DUPLICATE_WINDOW_SECONDS) return this.extend(run, time);
    }

    const free = ~newer & 1;
    prints[bucket + 1] = newer;
    prints[bucket] = (print & ~1) | free;
    const run = (bucket | free) << 1;
    runData[run + 1] = time;
    runData[run] = this.begin();
    return false;
  }

  private begin(): number {
    const isMirrored = this.evenRuns >= LEAST_EVIDENCE && this.evenRuns * 4 >= this.runs * 3;
    if (++this.runs === EVIDENCE_RUNS) {
      this.runs >>= 1;
      this.evenRuns >>= 1;
    }
    return isMirrored ? ONE_FRAME | MIRRORED : ONE_FRAME;
  }

  private extend(run: number, time: number): boolean {
    this.runData[run + 1] = time;
    const state = (this.runData[run] += ONE_FRAME);
    const frames = state >>> 1;
    const isEven = (frames & 1) === 0;
    this.evenRuns += isEven ? 1 : -1;
    return state & MIRRORED ? isEven || frames === 3 : frames === 2;
  }
}

function shortPrint({ bytes, networkStart, payloadEnd }: Packet): number {
  let print = 0;
  for (let at = networkStart; at < payloadEnd; at++) print = mix(print, bytes[at]);
  return print;
}

function comparedPayload(packet: Packet): number {
  if (packet.hasTransport && packet.protocol === IpProtocol.Tcp) return 0;
  return isIp(packet) ? DATAGRAM_BYTES_COMPARED : LINK_BYTES_COMPARED;
}
