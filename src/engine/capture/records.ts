import { formatCount } from '../../shared/format.ts';
import type { Frame } from './frame.ts';
import type { ReadBuffer } from './read-buffer.ts';

/** A place between two records, with all that is needed to go on from there. */
export interface RecordPosition {
  offset: number;
  state?: unknown;
}

export interface ResolvedName {
  /** 4 or 16 bytes. */
  address: Uint8Array;
  name: string;
}

/** The records of one file, in file order. */
export interface Records {
  readonly format: string;
  /** Where and why the records ended before the file did. */
  readonly fault: string | undefined;
  /** What the format cannot show, in sentences. */
  readonly limits: string[];
  readonly names: ResolvedName[];
  /** Puts the next record into `frame`; false when `refill` has to be awaited first. */
  next(frame: Frame): boolean;
  /** Steps back before the record that `next` has just given. */
  unread(): void;
  /** False when no records are left. */
  refill(): Promise<boolean>;
  /** Null where reading cannot be taken up in the middle. */
  position(): RecordPosition | null;
  /** Only forwards. */
  seek(position: RecordPosition): Promise<void>;
}

/** What pcap and pcapng share: records of a stated length, taken from a sliding buffer. */
export abstract class BinaryRecords implements Records {
  abstract readonly format: string;
  fault: string | undefined;
  readonly limits: string[] = [];
  readonly names: ResolvedName[] = [];
  protected readonly buffer: ReadBuffer;
  protected recordStart = 0;
  private needed = 1;

  constructor(buffer: ReadBuffer) {
    this.buffer = buffer;
  }

  abstract next(frame: Frame): boolean;

  unread(): void {
    this.buffer.at = this.recordStart;
  }

  async refill(): Promise<boolean> {
    if (this.fault) return false;
    if (await this.buffer.fill(this.needed)) return true;
    const { source, unread } = this.buffer;
    if (source.fault) return this.stop(source.fault);
    return unread.length > 0 && this.stop('it is cut off in the middle of a record');
  }

  position(): RecordPosition {
    return { offset: this.buffer.offset };
  }

  async seek({ offset }: RecordPosition): Promise<void> {
    await this.buffer.skip(offset - this.buffer.offset);
  }

  protected need(bytes: number): false {
    this.needed = bytes;
    return false;
  }

  protected stop(cause: string, offset = this.buffer.offset): false {
    this.fault = `at byte ${formatCount(offset)} ${cause}`;
    return false;
  }

  protected setFrame(frame: Frame, start: number, captured: number, length: number, linkType: number): void {
    const { bytes, view } = this.buffer;
    if (frame.bytes !== bytes) {
      frame.bytes = bytes;
      frame.view = view;
    }
    frame.start = start;
    frame.end = start + captured;
    frame.length = length;
    frame.linkType = linkType;
  }
}
