import { formatCount } from '../../shared/format.ts';
import type { Frame } from './frame.ts';
import { MAX_RECORD_BYTES, MAX_WIRE_BYTES } from './limits.ts';
import type { ReadBuffer } from './read-buffer.ts';
import { BinaryRecords } from './records.ts';

export const PCAP_HEADER_BYTES = 24;
const USUAL_SNAP_LENGTH = 262_144;

const VARIANTS = new Map([
  [0xa1b2c3d4, { format: 'pcap', tickNanoseconds: 1000, headerBytes: 16 }],
  [0xa1b23c4d, { format: 'pcap, nanoseconds', tickNanoseconds: 1, headerBytes: 16 }],
  [0xa1b2cd34, { format: 'pcap, modified', tickNanoseconds: 1000, headerBytes: 24 }],
]);

export const isPcap = (view: DataView): boolean =>
  VARIANTS.has(view.getUint32(0)) || VARIANTS.has(view.getUint32(0, true));

export class PcapRecords extends BinaryRecords {
  readonly format: string;
  private readonly littleEndian: boolean;
  private readonly tickNanoseconds: number;
  private readonly headerBytes: number;
  private readonly linkType: number;

  /** The buffer starts with the whole file header. */
  constructor(buffer: ReadBuffer) {
    super(buffer);
    this.littleEndian = !VARIANTS.has(buffer.view.getUint32(0));
    const variant = VARIANTS.get(buffer.view.getUint32(0, this.littleEndian))!;
    this.format = variant.format;
    this.tickNanoseconds = variant.tickNanoseconds;
    this.headerBytes = variant.headerBytes;
    // The upper half describes the frame check sequence.
    this.linkType = buffer.view.getUint32(20, this.littleEndian) & 0xffff;
    buffer.at = PCAP_HEADER_BYTES;
  }

  next(frame: Frame): boolean {
    const { buffer, headerBytes } = this;
    const { view, at } = buffer;
    if (buffer.end - at < headerBytes) return this.need(headerBytes);

    // Compared, so that the compiler knows a boolean and tests it once.
    const littleEndian = this.littleEndian === true;
    const seconds = view.getUint32(at, littleEndian);
    const ticks = view.getUint32(at + 4, littleEndian);
    const captured = view.getUint32(at + 8, littleEndian);
    const length = view.getUint32(at + 12, littleEndian);
    if (captured > MAX_RECORD_BYTES || length > MAX_WIRE_BYTES || (captured > USUAL_SNAP_LENGTH && captured > length)) {
      return this.refuseLength(at);
    }
    if (captured === 0 && length === 0 && seconds === 0) return this.stop('zeros stand where a record should');
    const size = (headerBytes + captured) | 0;
    if (buffer.end - at < size) return this.need(size);

    const nanoseconds = ticks * this.tickNanoseconds;
    if (nanoseconds < 1e9) frame.setTime(seconds, nanoseconds | 0);
    else frame.setTime(seconds + Math.floor(nanoseconds / 1e9), (nanoseconds % 1e9) | 0);
    this.setFrame(frame, at + headerBytes, captured | 0, length | 0, this.linkType);
    this.recordStart = at;
    buffer.at = at + size;
    return true;
  }

  private refuseLength(at: number): false {
    const claimed = Math.max(...[8, 12].map((field) => this.buffer.view.getUint32(at + field, this.littleEndian)));
    return this.stop(`a record claims an impossible length of ${formatCount(claimed)} bytes`);
  }
}
