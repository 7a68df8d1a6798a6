import { expect, it } from 'vitest';
import { attacksOf, OTHERS, rowsByType } from './breakdown.ts';

const hosts = new Map([
  ['crowd', { kind: 'crowd', members: { sender: 'laptop' } }],
  ['laptop', { kind: 'device' }],
  ['camera', { kind: 'device' }],
]);
const flood = {
  type: 'dos',
  severity: 'high',
  sources: ['crowd', 'laptop'],
  targets: ['camera'],
  packets: 90,
  series: [0, 90],
};
const pairs = (attacks) => attacks.map(({ source, target, findings }) => [source, target, findings.length]);

it('counts each local device once for a type', () => {
  const timeline = { start: 0, step: 1, packets: [10, 100], bytes: [0, 0] };
  const rows = rowsByType(
    [flood, { ...flood, severity: 'low', packets: 5, series: [5, 0] }],
    { timeline, capture: { packets: 110 } },
    hosts,
  );
  expect(rows).toMatchObject([{ type: 'dos', severity: 'high', devices: 2, packets: 95 }]);
});

it('blames the device behind a forged crowd, once', () => {
  expect(pairs(attacksOf([flood], hosts, 9))).toEqual([['laptop', 'camera', 1]]);
});

it('keeps the hosts of the worst findings and gathers the rest', () => {
  const sweep = { type: 'scan', sources: ['laptop'], targets: ['a', 'b', 'c'] };
  expect(pairs(attacksOf([flood, sweep], hosts, 2))).toEqual([
    ['laptop', 'camera', 1],
    ['laptop', 'a', 1],
    ['laptop', OTHERS, 1],
  ]);
});

it('draws one line for a wide sweep', () => {
  const sweep = { type: 'scan', sources: ['laptop'], targets: ['a', 'b', 'c', 'd'] };
  expect(pairs(attacksOf([sweep], hosts, 9))).toEqual([['laptop', null, 1]]);
});
