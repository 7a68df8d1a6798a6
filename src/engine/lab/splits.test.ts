import { expect, test } from 'vitest';
import { SPLITS } from '../../shared/lab.ts';
import { drawSplit } from './splits.ts';

const some = (count, type?) =>
  Array.from({ length: count }, (_, at) => {
    const name = `${type ?? 'benign'}-${at}`;
    return { hashes: [name], label: { name, network: `${type}${at % 5}`, attacks: type ? [{ type }] : [] } };
  });
const samples = [...some(20), ...some(9, 'scan'), ...some(6, 'dos')];
const counts = (split, kind) => SPLITS.map((part) => split[part].filter((name) => name.startsWith(kind)).length);

test.for([1, 2, 3])('seed %i deals each capture once, and each kind in proportion', (seed) => {
  const split = drawSplit(samples, seed, 'capture');
  expect(SPLITS.flatMap((part) => split[part]).sort()).toEqual(samples.map(({ label }) => label.name).sort());
  expect(['benign', 'scan', 'dos'].map((kind) => counts(split, kind))).toEqual([
    [12, 4, 4],
    [0, 3, 6],
    [0, 2, 4],
  ]);
});

test('the seed decides, and not the order of the labels', () => {
  expect(drawSplit(samples.toReversed(), 1, 'capture')).toEqual(drawSplit(samples, 1, 'capture'));
  expect(drawSplit(samples, 2, 'capture').test).not.toEqual(drawSplit(samples, 1, 'capture').test);
});

test('copies of a capture stay together, and so does a network when asked', () => {
  const partsOf = (split, names) => SPLITS.filter((part) => names.some((name) => split[part].includes(name)));
  const copy = { ...samples[0], label: { ...samples[0].label, name: 'copy' } };
  for (let seed = 1; seed < 10; seed++) {
    expect(partsOf(drawSplit([...samples, copy], seed, 'capture'), ['copy', 'benign-0'])).toHaveLength(1);
    expect(partsOf(drawSplit(samples, seed, 'network'), ['benign-1', 'benign-6', 'benign-11'])).toHaveLength(1);
  }
});

test('too few captures are refused', () => {
  expect(() => drawSplit([...some(2), ...some(5, 'dos')], 1, 'capture')).toThrow(/2 distinct benign captures/);
  expect(() => drawSplit([...some(5), ...some(1, 'dos')], 1, 'capture')).toThrow(/1 distinct attacked capture\./);
});
