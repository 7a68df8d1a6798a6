import { appendFileSync, writeFileSync } from 'node:fs';
import type { Frame } from './frame.ts';
import { Block, BYTE_ORDER_MAGIC, TIME_RESOLUTION_OPTION } from './pcapng-blocks.ts';

const BUFFER_BYTES = 128 * 1024;
const COMMENT_OPTION = 1;
const NANOSECONDS = 9;

const padded = (size: number): number => (size + 3) & ~3;

/**
 * Writes frames as little-endian pcapng with nanosecond times and an interface for each link type.
 * It holds no file open between writes, so hundreds can be filled in one pass.
 */
export class PcapngWriter {
  frames = 0;
  private readonly path: string;
  private readonly interfaces: number[] = [];
  /** All zeros from `end` on. */
  private buffer = Buffer.alloc(BUFFER_BYTES);
  private view = new DataView(this.buffer.buffer);
  private end = 0;

  constructor(path: string, comment = '') {
    this.path = path;
    writeFileSync(path, '', { mode: 0o600 });
    const text = Buffer.from(comment.slice(0, 4000));
    const at = this.addBlock(Block.Section, 16 + (comment ? 8 + padded(text.length) : 0));
    this.buffer.writeUInt32LE(BYTE_ORDER_MAGIC, at);
    this.buffer.writeUInt16LE(1, at + 4);
    // The length of the section is unknown.
    this.buffer.writeBigInt64LE(-1n, at + 8);
    if (comment) this.setOption(at + 16, COMMENT_OPTION, text);
  }

  add({ bytes, start, end, length, linkType, seconds, nanoseconds }: Frame): void {
    if (!this.interfaces.includes(linkType)) this.addInterface(linkType);
    const at = this.addBlock(Block.EnhancedPacket, 20 + padded(end - start));
    // The two halves of a 64-bit count, without BigInt: the low one is exact, and rounding the rest makes the high one so.
    const lowTicks = (Math.imul(seconds, 1e9) + nanoseconds) >>> 0;
    const { view } = this;
    view.setUint32(at, this.interfaces.indexOf(linkType), true);
    view.setUint32(at + 4, Math.round((seconds * 1e9 + nanoseconds - lowTicks) / 2 ** 32), true);
    view.setUint32(at + 8, lowTicks, true);
    view.setUint32(at + 12, end - start, true);
    view.setUint32(at + 16, length, true);
    this.buffer.set(bytes.subarray(start, end), at + 20);
    this.frames++;
  }

  finish(): void {
    // libpcap refuses a file without an interface.
    if (this.interfaces.length === 0) this.addInterface(1);
    this.flush();
  }

  private flush(): void {
    appendFileSync(this.path, this.buffer.subarray(0, this.end));
    this.buffer.fill(0, 0, this.end);
    this.end = 0;
  }

  private addInterface(linkType: number): void {
    this.interfaces.push(linkType);
    const at = this.addBlock(Block.Interface, 20);
    this.buffer.writeUInt16LE(linkType, at);
    this.setOption(at + 8, TIME_RESOLUTION_OPTION, Uint8Array.of(NANOSECONDS));
  }

  private setOption(at: number, code: number, value: Uint8Array): void {
    this.buffer.writeUInt16LE(code, at);
    this.buffer.writeUInt16LE(value.length, at + 2);
    this.buffer.set(value, at + 4);
  }

  /** Says where the block's body starts, which is all zeros so far. */
  private addBlock(type: number, bodyBytes: number): number {
    const size = bodyBytes + 12;
    if (this.end + size > this.buffer.length) this.flush();
    if (size > this.buffer.length) {
      this.buffer = Buffer.alloc(size);
      this.view = new DataView(this.buffer.buffer);
    }
    const at = this.end;
    this.end += size;
    this.view.setUint32(at, type, true);
    this.view.setUint32(at + 4, size, true);
    this.view.setUint32(this.end - 4, size, true);
    return at + 8;
  }
}
