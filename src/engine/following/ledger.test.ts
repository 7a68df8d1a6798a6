import { expect, test } from 'vitest';
import { Ledger } from './ledger.ts';

const sweep = {
  ...{ id: 'a', type: 'scan', kind: 'arp-sweep', severity: 'medium', title: 'Sweep', sources: ['x'], targets: ['y'] },
  ...{ start: 100, end: 110, packets: 40 },
};
const kindsOf = (events) => events.map(({ event }) => event);

test('a finding keeps its id as its kind and targets change, and is withdrawn and restored under it', () => {
  const ledger = new Ledger();
  const grown = { ...sweep, id: 'b', kind: 'host-sweep', targets: ['z'], end: 130 };
  const events = [[sweep], [sweep], [grown], [], [], [grown]].flatMap((findings) => ledger.update(findings));
  expect(kindsOf(events)).toEqual(['new', 'updated', 'withdrawn', 'updated']);
  expect(new Set(events.map(({ id }) => id)).size).toBe(1);
});

test('growth waits for the quiet time, and a rise in severity does not', () => {
  const ledger = new Ledger();
  const at = (now, changes) => kindsOf(ledger.update([{ ...sweep, ...changes }], 10, now));
  expect([at(0, {}), at(1, { end: 111 }), at(10, { end: 111 }), at(11, { severity: 'high' })]).toEqual([
    ['new'],
    [],
    ['updated'],
    ['updated'],
  ]);
});

test('a settled finding neither shrinks nor is withdrawn, and the same attack much later is a new one', () => {
  const ledger = new Ledger();
  const [first] = ledger.update([sweep]);
  ledger.settle();
  expect(ledger.update([{ ...sweep, start: 105, packets: 20 }])).toEqual([]);
  const events = ledger.update([{ ...sweep, start: 9000, end: 9010 }]);
  expect(kindsOf(events)).toEqual(['new']);
  expect(events[0].id).not.toBe(first.id);
});

test('it does not grow for ever', () => {
  const ledger = new Ledger();
  for (let round = 0; round < 6; round++) {
    const start = round * 1000;
    ledger.update(
      Array.from({ length: 1000 }, (_, id) => ({ ...sweep, id, sources: [id], targets: [id], start, end: start })),
    );
    ledger.settle();
  }
  expect(ledger.entries).toHaveLength(5000);
  expect(new Ledger(ledger.entries).update([{ ...sweep, start: 1e6, end: 1e6 }])[0].sequence).toBe(6001);
});
