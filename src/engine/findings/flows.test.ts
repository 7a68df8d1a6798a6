import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { commonest, distinct, joined } from './flows.ts';

const lists = fc.array(fc.oneof(fc.integer({ min: -1, max: 4 }), fc.integer({ min: 0, max: 3_000_000 })));
const same = (value) => value;

test('distinct and commonest agree with counting by hand, call after call', async () => {
  await fc.assert(
    fc.property(lists, (values) => {
      expect(distinct(values, same)).toEqual([...new Set(values)]);
      const timesOf = (wanted) => values.filter((value) => value === wanted).length;
      const most = Math.max(0, ...values.map(timesOf));
      const { value, share } = commonest(values, same);
      expect(timesOf(value)).toBe(most);
      expect(share).toBe(most / Math.max(1, values.length));
    }),
    { seed: 1 },
  );
});

test('joined keeps the order, and passes over empty parts', () => {
  expect(joined([[3, 1], [], [2]])).toEqual([3, 1, 2]);
});
