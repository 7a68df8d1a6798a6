// The blocks of pcapng that describe packets rather than hold them (draft-ietf-opsawg-pcapng).
import type { ResolvedName } from './records.ts';

export const Block = {
  Section: 0x0a0d0d0a,
  Interface: 1,
  ObsoletePacket: 2,
  SimplePacket: 3,
  NameResolution: 4,
  EnhancedPacket: 6,
} as const;
export const BYTE_ORDER_MAGIC = 0x1a2b3c4d;
export const TIME_RESOLUTION_OPTION = 9;
const TIME_OFFSET_OPTION = 14;
const ADDRESS_BYTES_BY_RECORD: Record<number, number | undefined> = { 1: 4, 2: 16 };

export interface CaptureInterface {
  linkType: number;
  /** 0 for none. */
  snapLength: number;
  ticksPerSecond: number;
  exactTicksPerSecond: bigint;
  offsetSeconds: number;
}

/** Options and name records share one layout: a code, a length, and a value padded to four bytes. */
function* entries(body: DataView, from: number, littleEndian: boolean): Generator<[code: number, value: DataView]> {
  for (let at = from; at + 4 <= body.byteLength;) {
    const code = body.getUint16(at, littleEndian);
    const length = body.getUint16(at + 2, littleEndian);
    if (code === 0 || at + 4 + length > body.byteLength) return;
    yield [code, new DataView(body.buffer, body.byteOffset + at + 4, length)];
    at += 4 + ((length + 3) & ~3);
  }
}

export function parseInterface(body: DataView, littleEndian: boolean): CaptureInterface {
  let exactTicksPerSecond = 1_000_000n;
  let offsetSeconds = 0;
  for (const [code, value] of entries(body, 8, littleEndian)) {
    if (code === TIME_RESOLUTION_OPTION && value.byteLength === 1) {
      const resolution = value.getUint8(0);
      exactTicksPerSecond = (resolution & 0x80 ? 2n : 10n) ** BigInt(resolution & 0x7f);
    } else if (code === TIME_OFFSET_OPTION && value.byteLength === 8) {
      offsetSeconds = Number(value.getBigInt64(0, littleEndian));
    }
  }
  return {
    linkType: body.getUint16(0, littleEndian),
    snapLength: body.getUint32(4, littleEndian),
    ticksPerSecond: Number(exactTicksPerSecond),
    exactTicksPerSecond,
    offsetSeconds,
  };
}

export function* parseNames(body: DataView, littleEndian: boolean): Generator<ResolvedName> {
  const decoder = new TextDecoder();
  for (const [code, value] of entries(body, 0, littleEndian)) {
    const size = ADDRESS_BYTES_BY_RECORD[code];
    if (!size || value.byteLength <= size) continue;
    const address = new Uint8Array(value.buffer, value.byteOffset, size).slice();
    const text = decoder.decode(new Uint8Array(value.buffer, value.byteOffset + size, value.byteLength - size));
    for (const name of text.split('\0')) if (name) yield { address, name: name.slice(0, 255) };
  }
}
