/** A number is one byte, and a string is UTF-8. */
export type Part = number | string | Uint8Array;

export const EMPTY = Buffer.alloc(0);

export const join = (...parts: Part[]): Buffer =>
  Buffer.concat(
    parts.map((part) =>
      typeof part === 'number' ? Buffer.from([part]) : typeof part === 'string' ? Buffer.from(part) : part,
    ),
  );

export const hex = (digits: string): Buffer => Buffer.from(digits.replace(/[\s:]/g, ''), 'hex');
export const zeros = (size: number): Buffer => Buffer.alloc(size);
export const u16 = (value: number): Buffer => Buffer.from([value >> 8, value]);
export const u32 = (value: number): Buffer => Buffer.from([value >> 24, value >> 16, value >> 8, value]);
export const le16 = (value: number): Buffer => u16(value).reverse();
export const le32 = (value: number): Buffer => u32(value).reverse();
export const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, index) => first + index);

/** The parts, after their length in one byte. */
export function sized8(...parts: Part[]): Buffer {
  const body = join(...parts);
  return join(body.length, body);
}

export function sized16(...parts: Part[]): Buffer {
  const body = join(...parts);
  return join(u16(body.length), body);
}

/** An ASN.1 element. */
export function ber(tag: number, ...parts: Part[]): Buffer {
  const body = join(...parts);
  return body.length < 128 ? join(tag, sized8(body)) : join(tag, 0x82, sized16(body));
}

export function berInteger(tag: number, value: number): Buffer {
  const size = [0x80, 0x8000, 0x800000, Infinity].findIndex((limit) => value < limit) + 1;
  return ber(tag, u32(value).subarray(4 - size));
}
