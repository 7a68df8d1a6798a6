// ASN.1 basic encoding, as MMS and GOOSE use it. Each function takes -1 for "no element" and passes it on.
const LONG_TAG = 0x1f;

const lengthAt = (bytes: Uint8Array, at: number): number => at + ((bytes[at] & LONG_TAG) === LONG_TAG ? 2 : 1);

/** Where the content of the element at `at` starts, or -1 if its header is cut off. */
export function contentStart(bytes: Uint8Array, at: number, end: number): number {
  if (at < 0 || at >= end) return -1;
  const length = lengthAt(bytes, at);
  if (length >= end || bytes[length] > 0x83) return -1;
  const content = length + 1 + (bytes[length] > 0x80 ? bytes[length] & 3 : 0);
  return content <= end ? content : -1;
}

/** Where the element at `at` ends, or -1 unless all of it is there. */
export function elementEnd(bytes: Uint8Array, at: number, end: number): number {
  const content = contentStart(bytes, at, end);
  if (content < 0) return -1;
  const length = lengthAt(bytes, at);
  const stop = content + (content === length + 1 ? bytes[length] & 0x7f : readUnsigned(bytes, length + 1, content));
  return stop <= end ? stop : -1;
}

/** Like `contentStart`, but only for an element with this tag. */
export const enter = (bytes: Uint8Array, at: number, end: number, tag: number): number =>
  at >= 0 && at < end && bytes[at] === tag ? contentStart(bytes, at, end) : -1;

export const tagNumber = (bytes: Uint8Array, at: number): number =>
  (bytes[at] & LONG_TAG) === LONG_TAG ? bytes[at + 1] : bytes[at] & LONG_TAG;

/** The lowest 32 bits. */
export function readUnsigned(bytes: Uint8Array, at: number, end: number): number {
  let value = 0;
  for (; at < end; at++) value = (value << 8) | bytes[at];
  return value >>> 0;
}
