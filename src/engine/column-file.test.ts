import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../shared/errors.ts';
import { bytesSource, COLUMN_FILE_MAGIC, decodeColumnFile, encodeColumnFile } from './column-file.ts';

const FORMAT = { kind: 'test file', version: 2 };
const VALUE = {
  name: 'é',
  list: [1, null],
  table: { small: Uint8Array.of(1, 2, 3), wide: Float64Array.of(9, NaN, -0.5).subarray(1) },
};

const encode = (value, format = FORMAT) => Buffer.concat([...encodeColumnFile(format, [['part', value]])]);
const decode = (bytes) => decodeColumnFile(bytesSource('The file', bytes), FORMAT).read('part');

/** A file whose checksums are right, whatever its directory says of the columns. */
function forge(json, columns) {
  const part = { name: 'part', json: { bytes: json.length, crc: crc32(json) }, columns };
  const directory = Buffer.from(JSON.stringify({ ...FORMAT, parts: [part] }));
  return Buffer.concat([
    COLUMN_FILE_MAGIC,
    Buffer.from(json),
    directory,
    Buffer.from(Uint32Array.of(directory.length, crc32(directory)).buffer),
  ]);
}

test('JSON and columns come back as they were', () => {
  expect(decode(encode(VALUE))).toEqual(VALUE);
  expect(decode(encode(Int32Array.of(-1)))).toEqual(Int32Array.of(-1));
});

test('an older version is read; a newer one and another kind are named', () => {
  expect(decode(encode(1, { ...FORMAT, version: 1 }))).toBe(1);
  expect(() => decode(encode(1, { ...FORMAT, version: 3 }))).toThrow(/newer release/);
  expect(() => decode(encode(1, { kind: 'summary', version: 1 }))).toThrow('The file is a summary, not a test file.');
});

test('every changed byte and every cut is noticed', async () => {
  const bytes = encode(VALUE);
  const damage = fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
    expect(() => decode(bytes.with(at, bytes[at] ^ bits))).toThrow(InputError);
    expect(() => decode(bytes.subarray(0, at))).toThrow(InputError);
  });
  await fc.assert(damage, { seed: 1, numRuns: 300 });
});

test.each([
  { bytes: 2 ** 30 },
  { bytes: -8 },
  { bytes: 3, type: 'Float64Array' },
  { type: 'constructor' },
  { path: ['__proto__', 'polluted'] },
  { path: ['absent'] },
  { path: null },
])('a column with %j is refused', (lie) => {
  const honest = { path: ['column'], type: 'Uint8Array', bytes: 0, crc: 0 };
  expect(decode(forge('{"column":null}', [honest]))).toEqual({ column: new Uint8Array() });
  expect(() => decode(forge('{"column":null}', [{ ...honest, ...lie }]))).toThrow(InputError);
});

test('JSON that would swell in memory is not parsed', () => {
  expect(() => decode(forge(`[${'{},'.repeat(5_000_000)}0]`, []))).toThrow(/was not read/);
});
