import type { Frame } from './frame.ts';
import { explainFailure } from './inputs.ts';
import { MAX_MERGED_FILES } from './limits.ts';
import { openInput, type OpenInput, type OpenOptions } from './open-input.ts';
import type { OrderedInput } from './order-inputs.ts';
import type { RecordPosition, ResolvedName } from './records.ts';

interface Strand {
  index: number;
  file: OpenInput;
  /** No later than the time of its next frame. */
  time: number;
  packets: number;
}

export interface FinishedFile {
  format: string;
  packets: number;
  size: number;
  /** Known here only for a pipe. */
  sha256?: string;
  fault?: string;
  limits: string[];
  names: ResolvedName[];
  /** After its last whole record: where to go on once the file has grown. */
  end: RecordPosition | null;
}

export interface TimelinePosition {
  started: number;
  strands: { index: number; time: number; position: RecordPosition }[];
}

/** The frames of several files by time. A file is opened only when its first frame is due. */
export class Timeline {
  /** By the index of the input. */
  readonly finished: FinishedFile[] = [];
  private readonly inputs: OrderedInput[];
  private readonly options: OpenOptions;
  private strands: Strand[] = [];
  private started = 0;
  private finishedBytes = 0;
  private current: Strand | null = null;
  /** The current file goes on until it passes this time, at which another has a frame. */
  private horizon = Infinity;

  constructor(inputs: OrderedInput[], options: OpenOptions) {
    this.inputs = inputs;
    this.options = options;
  }

  get bytesRead(): number {
    return this.strands.reduce((sum, { file }) => sum + file.source.consumed, this.finishedBytes);
  }

  /** Puts the next record into `frame`; false when `advance` has to be awaited first. */
  next(frame: Frame): boolean {
    for (let strand = this.current; strand !== null && strand.file.records.next(frame); strand = this.current) {
      if (frame.time <= this.horizon) {
        strand.packets++;
        return true;
      }
      strand.file.records.unread();
      strand.time = frame.time;
      this.choose();
    }
    return false;
  }

  /** False when every file has ended. */
  async advance(): Promise<boolean> {
    const strand = this.current;
    if (strand) {
      try {
        if (await strand.file.records.refill()) return true;
        await this.finish(strand);
      } catch (error) {
        throw explainFailure(this.inputs[strand.index].name, error);
      }
    } else if (this.started < this.inputs.length) {
      await this.open(this.started, this.inputs[this.started++].firstTime);
    }
    this.choose();
    return this.strands.length > 0 || this.started < this.inputs.length;
  }

  position(): TimelinePosition | null {
    const strands = this.strands.map(({ index, time, file }) => ({ index, time, position: file.records.position() }));
    return strands.every((strand) => strand.position) ? ({ started: this.started, strands } as TimelinePosition) : null;
  }

  /** Only before the first frame is read. */
  async seek({ started, strands }: TimelinePosition): Promise<void> {
    this.started = started;
    for (const { index, time, position } of strands) await (await this.open(index, time)).records.seek(position);
    this.choose();
  }

  close(): void {
    for (const { file } of this.strands.splice(0)) file.close();
    for (const { opened } of this.inputs) opened?.close();
  }

  private async open(index: number, time: number): Promise<OpenInput> {
    const file = this.inputs[index].opened ?? (await openInput(this.inputs[index], this.options));
    this.strands.push({ index, file, time, packets: 0 });
    return file;
  }

  private async finish(strand: Strand): Promise<void> {
    const { file, index, packets } = strand;
    const { fault, limits, names } = file.records;
    const stored = (await file.pipe?.finish()) ?? { size: this.inputs[index].stats!.size };
    this.finished[index] = {
      format: file.format,
      packets,
      fault,
      limits,
      names,
      end: file.records.position(),
      ...stored,
    };
    this.finishedBytes += stored.size;
    this.strands = this.strands.filter((other) => other !== strand);
    file.close();
  }

  /** Turns to the file with the earliest next frame, or to none if that file is not open yet. */
  private choose(): void {
    const canOpen = this.started < this.inputs.length && this.strands.length < MAX_MERGED_FILES;
    const waiting = canOpen ? this.inputs[this.started].firstTime : Infinity;
    let earliest: Strand | null = null;
    for (const strand of this.strands) if (!earliest || strand.time < earliest.time) earliest = strand;
    this.current = earliest && earliest.time <= waiting ? earliest : null;
    this.horizon = waiting;
    for (const strand of this.strands) if (strand !== earliest) this.horizon = Math.min(this.horizon, strand.time);
  }
}
