import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseNetwork } from '../decode/address.ts';
import { addressKey, numberKey, orderBy, textKey } from './order.ts';

test('orders numbers as a stable comparison sort does', async () => {
  const numbers = fc.array(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: 0, max: 2 ** 50 })));
  const holds = (values) => {
    const expected = [...values.keys()].sort((first, second) => values[first] - values[second]);
    expect([...orderBy(numberKey(values.length, (row) => values[row]))]).toEqual(expected);
  };
  await fc.assert(fc.property(numbers, holds), { seed: 1 });
});

test('tells times a microsecond apart', () => {
  const times = [1_700_000_000.000002, 1_700_000_000.000001, 1_600_000_000];
  expect([...orderBy(numberKey(3, (row) => times[row], 1e-6))]).toEqual([2, 1, 0]);
});

test('orders addresses by value, and texts with the empty ones last', () => {
  const words = Int32Array.from(
    ['fe80::1', '200.0.0.1', '10.0.0.10', '10.0.0.9'].flatMap((text) => [...parseNetwork(text).words]),
  );
  expect([...orderBy(addressKey(words, Int32Array.of(0, 1, 2, 3)))]).toEqual([3, 2, 1, 0]);
  expect([...orderBy(textKey(3, (row) => ['', 'B', 'a'][row]))]).toEqual([2, 1, 0]);
});
