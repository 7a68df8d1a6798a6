import { CsvError, Parser } from 'csv-parse';
import { formatCount } from '../../../shared/format.ts';
import { PACKET_LIST, type Frame } from '../frame.ts';
import { MEBIBYTE } from '../limits.ts';
import type { ReadBuffer } from '../read-buffer.ts';
import type { RecordPosition, Records } from '../records.ts';
import { CSV_OPTIONS, findLayout, type Layout } from './columns.ts';
import { ListRows, type ListEntry } from './list-rows.ts';

const HEAD_BYTES = 16 * 1024;
const LINE_BREAKS = [10, 13];

export async function openPacketList(buffer: ReadBuffer): Promise<Records> {
  await buffer.fill(HEAD_BYTES);
  return new ListRecords(buffer, findLayout(Buffer.from(buffer.unread.subarray(0, HEAD_BYTES))));
}

/** Wireshark's packet list as CSV, or the output of `tshark -T fields`. */
class ListRecords implements Records {
  readonly format = 'packet list';
  readonly names = [];
  fault: string | undefined;
  private readonly buffer: ReadBuffer;
  private readonly layout: Layout;
  private readonly parser: Parser;
  private readonly rows: ListRows;
  private parsed: { cells: string[]; line: number }[] = [];
  private entries: ListEntry[] = [];
  private at = 0;
  private ended = false;
  private isInsideLine = false;

  constructor(buffer: ReadBuffer, layout: Layout) {
    this.buffer = buffer;
    this.layout = layout;
    this.rows = new ListRows(layout);
    this.parser = new Parser({
      ...CSV_OPTIONS,
      delimiter: layout.delimiter,
      from_line: layout.headerLine,
      max_record_size: MEBIBYTE,
      on_record: (cells, { lines }) => void this.parsed.push({ cells, line: lines }),
    });
    // The callbacks of write and end are told the same error.
    this.parser.on('error', () => {});
  }

  get limits(): string[] {
    return this.rows.limits;
  }

  next(frame: Frame): boolean {
    if (this.at === this.entries.length) return false;
    const { row, time, hasTime, length } = this.entries[this.at++];
    frame.setTime(...time);
    frame.hasTime = hasTime;
    frame.length = length;
    frame.row = row;
    frame.linkType = PACKET_LIST;
    frame.start = frame.end = 0;
    return true;
  }

  unread(): void {
    this.at--;
  }

  async refill(): Promise<boolean> {
    if (this.ended) {
      this.rows.finish();
      return false;
    }
    await this.parseMore();
    this.entries = this.parsed.flatMap(({ cells, line }) => this.rows.read(cells, line) ?? []);
    this.parsed = [];
    this.at = 0;
    return true;
  }

  /** A row's meaning depends on those before it, so a list is always read from its start. */
  position(): RecordPosition | null {
    return null;
  }

  async seek(): Promise<void> {}

  private async parseMore(): Promise<void> {
    const { buffer, parser } = this;
    this.ended = buffer.at === buffer.end && !(await buffer.fill(1));
    const chunk = Buffer.from(buffer.unread);
    buffer.at = buffer.end;
    // UTF-16 follows a line break with a zero, which is no part of the next line.
    const lastByte = chunk.findLast((byte) => byte !== 0);
    if (lastByte) this.isInsideLine = !LINE_BREAKS.includes(lastByte);
    const error = await new Promise((resolve) => (this.ended ? parser.end(resolve) : parser.write(chunk, resolve)));

    if (error instanceof CsvError) {
      const cause =
        error.code === 'CSV_MAX_RECORD_SIZE' ? 'a row is over the limit of 1 MiB' : 'a quote is never closed';
      this.stop(parser.info.lines, cause);
    } else if (error) {
      throw error;
    } else if (this.ended) {
      this.checkEnd();
    }
  }

  /** A cut-off last row is dropped, since what is left of its last cell may be another address or port. */
  private checkEnd(): void {
    const { fault } = this.buffer.source;
    const cells = this.parsed.at(-1)?.cells.length ?? 0;
    const lacksCells = cells > 1 && cells < this.layout.titles.length;
    const isCut = this.isInsideLine && (lacksCells || fault);
    if (isCut) this.parsed.pop();
    if (isCut || fault) this.stop(this.parser.info.lines, fault ?? 'it is cut off in the middle of a row');
  }

  private stop(line: number, cause: string): void {
    this.ended = true;
    this.fault = `at line ${formatCount(line)} ${cause}`;
  }
}
