import { formatCount } from '../../shared/format.ts';
import type { Frame } from './frame.ts';
import { MAX_INTERFACES, MAX_RECORD_BYTES, MAX_RESOLVED_NAMES, MAX_SECONDS, MAX_WIRE_BYTES } from './limits.ts';
import { Block, BYTE_ORDER_MAGIC, parseInterface, parseNames, type CaptureInterface } from './pcapng-blocks.ts';
import { BinaryRecords, type RecordPosition } from './records.ts';

/** The type and the length, which is repeated at the end. */
const FRAMING_BYTES = 12;
const PACKET_DATA_AT = 28;

interface SectionState {
  littleEndian: boolean;
  interfaces: CaptureInterface[];
  seconds: number;
  nanoseconds: number;
}

export const isPcapng = (view: DataView): boolean => view.getUint32(0) === Block.Section;

export class PcapngRecords extends BinaryRecords {
  readonly format = 'pcapng';
  private littleEndian = true;
  private interfaces: CaptureInterface[] = [];
  /** The time of the latest packet that had one. */
  private seconds = 0;
  private nanoseconds = 0;
  /** The length of a block too large to hold, which is of no interest. */
  private skipping = 0;

  next(frame: Frame): boolean {
    const { buffer } = this;
    for (;;) {
      const { view, at } = buffer;
      if (buffer.end - at < FRAMING_BYTES) return this.need(FRAMING_BYTES);
      const type = view.getInt32(at, this.littleEndian);
      if (type === Block.Section && !this.readByteOrder(at)) return this.stop('a section header is damaged');

      const claimed = view.getUint32(at + 4, this.littleEndian);
      if (claimed < FRAMING_BYTES || claimed > MAX_RECORD_BYTES) return this.passOrRefuse(type, at);
      // Some writers leave the padding out of the length.
      const size = (claimed + 3) & ~3;
      if (buffer.end - at < size) return this.need(size);
      if (((view.getInt32(at + size - 4, this.littleEndian) + 3) & ~3) !== size) {
        return this.stop('the two lengths of a block disagree');
      }

      const isTimed = type === Block.EnhancedPacket || type === Block.ObsoletePacket;
      const isPacket = isTimed || type === Block.SimplePacket;
      if (!isPacket && !this.readDescription(type, at, size)) return false;
      if (isPacket && !(isTimed ? this.readPacket(frame, type, at, size) : this.readSimplePacket(frame, at, size))) {
        return false;
      }
      this.recordStart = at;
      buffer.at = at + size;
      if (isPacket) return true;
    }
  }

  override async refill(): Promise<boolean> {
    if (!this.skipping) return super.refill();
    const { offset } = this.buffer;
    const size = this.skipping;
    this.skipping = 0;
    return (await this.buffer.skip(size)) || this.stop('a block claims to be longer than the file', offset);
  }

  override position(): RecordPosition {
    const { littleEndian, seconds, nanoseconds } = this;
    const state: SectionState = { littleEndian, interfaces: [...this.interfaces], seconds, nanoseconds };
    return { ...super.position(), state };
  }

  override seek(position: RecordPosition): Promise<void> {
    const state = position.state as SectionState;
    Object.assign(this, state, { interfaces: [...state.interfaces] });
    return super.seek(position);
  }

  private readByteOrder(at: number): boolean {
    this.littleEndian = this.buffer.view.getUint32(at + 8) !== BYTE_ORDER_MAGIC;
    return this.buffer.view.getUint32(at + 8, this.littleEndian) === BYTE_ORDER_MAGIC;
  }

  private passOrRefuse(type: number, at: number): false {
    const size = this.buffer.view.getUint32(at + 4, this.littleEndian);
    const isNeeded = type !== Block.NameResolution && Object.values<number>(Block).includes(type);
    if (isNeeded || size < FRAMING_BYTES || size % 4 !== 0) {
      return this.stop(`a block claims an impossible length of ${formatCount(size)} bytes`);
    }
    this.skipping = size;
    return false;
  }

  private readDescription(type: number, at: number, size: number): boolean {
    if (type !== Block.Section && type !== Block.Interface && type !== Block.NameResolution) return true;
    const body = new DataView(this.buffer.bytes.buffer, at + 8, size - FRAMING_BYTES);
    if (type === Block.Section) {
      if (body.byteLength < 16) return this.stop('a section header is damaged');
      const version = body.getUint16(4, this.littleEndian);
      if (version !== 1) return this.stop(`a section has the unknown pcapng version ${version}`);
      this.interfaces = [];
    } else if (type === Block.Interface) {
      if (body.byteLength < 8) return this.stop('an interface description is damaged');
      if (this.interfaces.length === MAX_INTERFACES)
        return this.stop(`it passes the limit of ${MAX_INTERFACES} interfaces`);
      this.interfaces.push(parseInterface(body, this.littleEndian));
    } else {
      for (const name of parseNames(body, this.littleEndian)) {
        if (this.names.length < MAX_RESOLVED_NAMES) this.names.push(name);
      }
    }
    return true;
  }

  private readPacket(frame: Frame, type: number, at: number, size: number): boolean {
    const { littleEndian } = this;
    const { view } = this.buffer;
    if (size < PACKET_DATA_AT + 4) return this.stop('a packet block is too short');
    const id =
      type === Block.EnhancedPacket ? view.getUint32(at + 8, littleEndian) : view.getUint16(at + 8, littleEndian);
    if (id >= this.interfaces.length) return this.stop('a packet names an interface that was never described');
    const source = this.interfaces[id];
    const captured = view.getUint32(at + 20, littleEndian);
    const length = view.getUint32(at + 24, littleEndian);
    if (captured > size - PACKET_DATA_AT - 4 || length > MAX_WIRE_BYTES) {
      return this.stop('a packet claims an impossible length');
    }
    const hasTime = this.readTime(source, at + 12);
    frame.setTime(this.seconds, this.nanoseconds);
    frame.hasTime = hasTime;
    this.setFrame(frame, at + PACKET_DATA_AT, captured | 0, length | 0, source.linkType);
    return true;
  }

  private readSimplePacket(frame: Frame, at: number, size: number): boolean {
    if (this.interfaces.length === 0) return this.stop('a packet comes before any interface is described');
    const { snapLength, linkType } = this.interfaces[0];
    const length = this.buffer.view.getUint32(at + 8, this.littleEndian);
    if (size < 16 || length > MAX_WIRE_BYTES) return this.stop('a packet claims an impossible length');
    frame.setTime(this.seconds, this.nanoseconds);
    frame.hasTime = false;
    this.setFrame(frame, at + 12, Math.min(length, snapLength || length, size - 16) | 0, length | 0, linkType);
    return true;
  }

  /** False, and the time stays as it was, if the stamp lies outside the years 1970 to 9999. */
  private readTime(source: CaptureInterface, at: number): boolean {
    const high = this.buffer.view.getUint32(at, this.littleEndian);
    const low = this.buffer.view.getUint32(at + 4, this.littleEndian);
    const { ticksPerSecond } = source;
    let seconds: number;
    let nanoseconds: number;
    if (ticksPerSecond <= 2 ** 36) {
      // Long division in two steps keeps every term below 2^53, and so exact, without BigInt.
      const upper = high * 0x10000 + (low >>> 16);
      const upperSeconds = Math.floor(upper / ticksPerSecond);
      const lower = (upper - upperSeconds * ticksPerSecond) * 0x10000 + (low & 0xffff);
      const lowerSeconds = Math.floor(lower / ticksPerSecond);
      seconds = upperSeconds * 0x10000 + lowerSeconds;
      nanoseconds = (lower - lowerSeconds * ticksPerSecond) * (1e9 / ticksPerSecond);
    } else {
      const total = (((BigInt(high) << 32n) | BigInt(low)) * 1_000_000_000n) / source.exactTicksPerSecond;
      seconds = Number(total / 1_000_000_000n);
      nanoseconds = Number(total % 1_000_000_000n);
    }
    seconds += source.offsetSeconds;
    if (seconds < 0 || seconds > MAX_SECONDS) return false;
    this.seconds = seconds;
    this.nanoseconds = nanoseconds | 0;
    return true;
  }
}
