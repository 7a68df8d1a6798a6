import { setImmediate } from 'node:timers/promises';
import type { JobContext } from '../../shared/job.ts';
import { PACKET_LIST } from '../capture/frame.ts';
import type { OrderedInput } from '../capture/order-inputs.ts';
import { Timeline, type TimelinePosition } from '../capture/timeline.ts';
import { CaptureTally } from './capture-tally.ts';
import { decodeFrame } from './decode-frame.ts';
import { DuplicateFinder } from './duplicates.ts';
import { RowDecoder } from './packet-list/row-decoder.ts';
import { Packet } from './packet.ts';

/** Small enough to stay in the processor's cache between reading and decoding. */
const CHUNK_BYTES = 256 * 1024;
const MILLISECONDS_BETWEEN_PAUSES = 40;

export interface ReaderOptions extends JobContext {
  /** How much is read at once. It never changes a result. */
  chunkBytes?: number;
  /** That of an earlier pass which this one continues. */
  duplicates?: DuplicateFinder;
  /** Awaits more input in the reader's place. No frame is visited until it returns what `more` gave. */
  whileWaiting?: (more: Promise<boolean>) => Promise<boolean>;
}

/** A place to go on from, just after the frame with this number. */
export interface Bookmark {
  number: number;
  position: TimelinePosition;
}

/** One pass over the decoded frames of a capture. */
export class PacketReader {
  readonly tally = new CaptureTally();
  readonly timeline: Timeline;
  private readonly packet = new Packet();
  private readonly duplicates: DuplicateFinder;
  private readonly rows = new RowDecoder();
  private readonly options: ReaderOptions;
  private readonly totalBytes: number | null;
  private stopped = false;

  constructor(inputs: OrderedInput[], options: ReaderOptions) {
    this.options = options;
    this.duplicates = options.duplicates ?? new DuplicateFinder();
    this.timeline = new Timeline(inputs, { chunkBytes: options.chunkBytes ?? CHUNK_BYTES, signal: options.signal });
    const hasPipe = inputs.some(({ stats }) => !stats);
    this.totalBytes = hasPipe ? null : inputs.reduce((sum, { stats }) => sum + stats!.size, 0);
  }

  async read(visit: (packet: Packet) => void, from?: Bookmark): Promise<void> {
    try {
      if (from) await this.timeline.seek(from.position);
      this.packet.number = from?.number ?? 0;
      const { whileWaiting = (more) => more } = this.options;
      const visitBuffered = this.loopFor(visit);
      this.report();
      this.options.signal?.throwIfAborted();
      let pauseAt = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
      do {
        if (performance.now() >= pauseAt) {
          await this.pause();
          pauseAt = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
        }
        visitBuffered();
      } while (!this.stopped && (await whileWaiting(this.timeline.advance())));
      this.report();
    } finally {
      this.timeline.close();
    }
  }

  /** For the visitor to call: no further frame is read. */
  stop(): void {
    this.stopped = true;
  }

  /** For the visitor to call. */
  bookmark(): Bookmark | null {
    const position = this.timeline.position();
    return position && { number: this.packet.number, position };
  }

  /** As a closure, so that the compiler takes the packet, its arrays and the visitor for constants. */
  private loopFor(visit: (packet: Packet) => void): () => void {
    const { packet, timeline, duplicates, tally, rows } = this;
    return () => {
      while (!this.stopped && timeline.next(packet)) {
        packet.number++;
        if (packet.linkType === PACKET_LIST) {
          rows.decode(packet);
          packet.duplicate = false;
        } else {
          decodeFrame(packet);
          packet.duplicate = packet.hasTime && duplicates.isCopy(packet);
        }
        tally.add(packet);
        visit(packet);
      }
    };
  }

  /** Lets a request to cancel arrive. */
  private async pause(): Promise<void> {
    this.report();
    await setImmediate();
    this.options.signal?.throwIfAborted();
  }

  private report(): void {
    const done = this.timeline.bytesRead;
    this.options.onProgress?.({ stage: 'Reading packets', done, total: this.totalBytes, unit: 'bytes' });
  }
}
