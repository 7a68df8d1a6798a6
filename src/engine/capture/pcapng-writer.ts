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
  private buffer = Buffer.allocUnsafe(BUFFER_BYTES);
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
    const ticks = BigInt.asUintN(64, BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds));
    this.buffer.writeUInt32LE(this.interfaces.indexOf(linkType), at);
    this.buffer.writeUInt32LE(Number(ticks >> 32n), at + 4);
    this.buffer.writeUInt32LE(Number(ticks & 0xffffffffn), at + 8);
    this.buffer.writeUInt32LE(end - start, at + 12);
    this.buffer.writeUInt32LE(length, at + 16);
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
    if (size > this.buffer.length) this.buffer = Buffer.allocUnsafe(size);
    const at = this.end;
    this.end += size;
    this.buffer.fill(0, at, this.end);
    this.buffer.writeUInt32LE(type, at);
    this.buffer.writeUInt32LE(size, at + 4);
    this.buffer.writeUInt32LE(size, this.end - 4);
    return at + 8;
  }
}
