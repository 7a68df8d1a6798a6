import { expect, it } from 'vitest';
import { describePace } from './pace.ts';

const first = { stage: 'Reading packets', done: 100e6, total: 1e9, unit: 'bytes', time: 10 };

it('gives the amount, the rate since the stage began and the time left', () => {
  expect(describePace(first, { ...first, done: 400e6, time: 12 })).toBe('400 MB of 1 GB · 150 MB/s · 4 s left');
});

it('gives no rate before it has settled, and no time left without a total', () => {
  expect(describePace(first, { ...first, done: 110e6, time: 10.01 })).toBe('110 MB of 1 GB');
  expect(describePace(first, { ...first, done: 400e6, total: null, time: 12 })).toBe('400 MB · 150 MB/s');
});
