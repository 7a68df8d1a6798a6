// Capture files for tests, written independently of the product's own writer.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface TestRecord {
  data: Uint8Array;
  seconds: number;
  nanoseconds?: number;
  /** On the wire. */
  length?: number;
}

export interface Scratch {
  folder: string;
  save: (name: string, content: Uint8Array | string) => string;
  remove: () => void;
}

export function createScratch(): Scratch {
  const folder = mkdtempSync(join(tmpdir(), 'gct-captures-'));
  const save = (name: string, content: Uint8Array | string): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, save, remove: () => rmSync(folder, { recursive: true }) };
}

function numbers(size: number, values: number[], bigEndian: boolean): Buffer {
  const bytes = Buffer.alloc(values.length * size);
  values.forEach((value, index) => bytes[bigEndian ? 'writeUIntBE' : 'writeUIntLE'](value, index * size, size));
  return bytes;
}

export interface PcapOptions {
  linkType?: number;
  bigEndian?: boolean;
  variant?: 'microseconds' | 'nanoseconds' | 'modified';
}

export function pcap(
  records: TestRecord[],
  { linkType = 1, bigEndian = false, variant = 'microseconds' }: PcapOptions = {},
): Buffer {
  const magic = { microseconds: 0xa1b2c3d4, nanoseconds: 0xa1b23c4d, modified: 0xa1b2cd34 }[variant];
  const words = (...values: number[]): Buffer => numbers(4, values, bigEndian);
  return Buffer.concat([
    words(magic),
    numbers(2, [2, 4], bigEndian),
    words(0, 0, 262_144, linkType),
    ...records.flatMap(({ data, seconds, nanoseconds = 0, length = data.length }) => [
      words(seconds, variant === 'nanoseconds' ? nanoseconds : Math.floor(nanoseconds / 1000), data.length, length),
      variant === 'modified' ? words(0, 0) : words(),
      data,
    ]),
  ]);
}

const pad = (bytes: Uint8Array): Buffer => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);

/** The blocks of a pcapng section in one byte order. */
export class Blocks {
  private readonly bigEndian: boolean;

  constructor(bigEndian = false) {
    this.bigEndian = bigEndian;
  }

  any(type: number, ...parts: Uint8Array[]): Buffer {
    const body = pad(Buffer.concat(parts));
    return Buffer.concat([this.words(type, body.length + 12), body, this.words(body.length + 12)]);
  }

  section(): Buffer {
    return this.any(0x0a0d0d0a, this.words(0x1a2b3c4d), this.halves(1, 0), Buffer.alloc(8, 0xff));
  }

  interface(linkType: number, { resolution = 6, offset = 0, snapLength = 0 } = {}): Buffer {
    const offsetBytes = this.bigEndian ? this.words(0, offset) : this.words(offset, 0);
    const options = [this.entry(9, Buffer.of(resolution)), this.entry(14, offsetBytes)];
    return this.any(1, this.halves(linkType, 0), this.words(snapLength), ...options);
  }

  packet(id: number, ticks: bigint, data: Uint8Array, isObsolete = false): Buffer {
    const head = this.words(Number(ticks >> 32n), Number(ticks & 0xffffffffn), data.length, data.length);
    return isObsolete ? this.any(2, this.halves(id, 7), head, data) : this.any(6, this.words(id), head, data);
  }

  simplePacket(data: Uint8Array, length = data.length): Buffer {
    return this.any(3, this.words(length), data);
  }

  name(address: number[], name: string): Buffer {
    return this.any(
      4,
      this.entry(address.length === 4 ? 1 : 2, Buffer.concat([Buffer.from(address), Buffer.from(`${name}\0`)])),
    );
  }

  private entry(code: number, value: Uint8Array): Buffer {
    return Buffer.concat([this.halves(code, value.length), pad(value)]);
  }

  private words(...values: number[]): Buffer {
    return numbers(4, values, this.bigEndian);
  }

  private halves(...values: number[]): Buffer {
    return numbers(2, values, this.bigEndian);
  }
}

export function pcapng(records: TestRecord[]): Buffer {
  const blocks = new Blocks();
  const packets = records.map(({ data, seconds, nanoseconds = 0 }) =>
    blocks.packet(0, BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds), data),
  );
  return Buffer.concat([blocks.section(), blocks.interface(1, { resolution: 9 }), ...packets]);
}
