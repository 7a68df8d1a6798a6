import { closeSync, openSync, writeFileSync } from 'node:fs';
import { hex } from './bytes.ts';

/** Little-endian, microseconds, Ethernet. */
const FILE_HEADER = hex('d4c3b2a1 0200 0400 00000000 00000000 00000400 01000000');
const RECORD_HEADER = 16;

export class PcapFile {
  packets = 0;
  size = FILE_HEADER.length;
  private readonly descriptor: number;
  private readonly buffer = Buffer.allocUnsafe(1 << 20);
  private used = FILE_HEADER.copy(this.buffer);

  constructor(path: string) {
    this.descriptor = openSync(path, 'w');
  }

  write(microseconds: number, frame: Buffer): void {
    if (this.used + RECORD_HEADER + frame.length > this.buffer.length) this.flush();
    const { buffer, used } = this;
    buffer.writeUInt32LE(Math.floor(microseconds / 1e6), used);
    buffer.writeUInt32LE(microseconds % 1e6, used + 4);
    buffer.writeUInt32LE(frame.length, used + 8);
    buffer.writeUInt32LE(frame.length, used + 12);
    buffer.set(frame, used + RECORD_HEADER);
    this.used += RECORD_HEADER + frame.length;
    this.size += RECORD_HEADER + frame.length;
    this.packets++;
  }

  close(): void {
    this.flush();
    closeSync(this.descriptor);
  }

  private flush(): void {
    writeFileSync(this.descriptor, this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
