import { CaptureTally } from '../decode/capture-tally.ts';
import type { Packet } from '../decode/packet.ts';
import type { Recording } from '../summaries/part.ts';
import { TrafficRecorder } from '../traffic/traffic-recorder.ts';

/** A recording that packets are still being added to. */
export class LiveRecording {
  readonly recorder = new TrafficRecorder();
  private readonly tally = new CaptureTally();

  add(packet: Packet): void {
    this.tally.add(packet);
    this.recorder.add(packet);
  }

  /** Null before the first packet. It is valid until the next one is added. */
  soFar(): Recording | null {
    const { recorder, tally } = this;
    const capture = { files: [], ...tally.totals() };
    if (capture.packets === 0) return null;
    const { clockJumps, isPacketList } = tally;
    const reading = {
      capture,
      clockJumps,
      isPacketList,
      names: [],
      limits: tally.limits(),
      unreadable: tally.unreadable(),
    };
    return { site: '', traffic: recorder.traffic, askedNames: recorder.askedNames(), reading };
  }
}
