import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decoded, ethernet, ipv4, tcp, udp } from '../decode/testing/frames.ts';
import { FrameCounter } from '../findings/selector/count-frames.ts';
import { buildDeviceGraph } from '../graph/device-graph.ts';
import { FlowState } from '../graph/flow-states.ts';
import { countAddress, createDistinctCounter, estimateDistinct } from './distinct-counter.ts';
import { KeyIndex } from './key-index.ts';
import { TRAFFIC_LIMITS, TrafficRecorder } from './traffic-recorder.ts';
import { Trait } from './traffic.ts';

const [SYN, SYN_ACK, ACK, RST_ACK] = [0x02, 0x12, 0x10, 0x14];
const [A, B] = ['10.0.0.1', '10.0.0.2'];

const segment = (from, to, fromPort, toPort, flags) =>
  ethernet('0800', ipv4(6, tcp(fromPort, toPort, flags), { from, to }));
const datagram = (from, to, fromPort, toPort) =>
  ethernet('0800', ipv4(17, udp(fromPort, toPort, 'c0ffee'), { from, to }));

function record(frames, { step = 0.001, limits = {} } = {}) {
  const recorder = new TrafficRecorder({ ...TRAFFIC_LIMITS, ...limits });
  frames.forEach((frame, index) =>
    recorder.add(Object.assign(decoded(frame), { time: 1000 + index * step, number: index + 1 })),
  );
  return recorder.traffic;
}

const total = (column) => column.reduce((sum, value) => sum + value, 0);
const forged = (index) => `111.${index >> 16}.${(index >> 8) & 255}.${index & 255}`;

describe('flows', () => {
  test.each([
    [
      'a handshake',
      [segment(A, B, 50000, 80, SYN), segment(B, A, 80, 50000, SYN_ACK), segment(A, B, 50000, 80, ACK)],
      FlowState.Established,
    ],
    ['a refusal', [segment(A, B, 50000, 80, SYN), segment(B, A, 80, 50000, RST_ACK)], FlowState.Refused],
    ['a half-open attempt', [segment(A, B, 50000, 80, SYN), segment(B, A, 80, 50000, SYN_ACK)], FlowState.HalfOpen],
    ['a retried SYN', [segment(A, B, 50000, 80, SYN), segment(A, B, 50000, 80, SYN)], FlowState.Unanswered],
    [
      'a conversation seen from the answer on',
      [segment(B, A, 80, 50000, ACK), segment(A, B, 50000, 80, ACK)],
      FlowState.Established,
    ],
  ])('%s is one flow to the server', (_name, frames, state) => {
    const { traffic, flowState } = buildDeviceGraph(record(frames));
    expect(traffic.flows.count).toBe(1);
    expect([...traffic.flows.port.subarray(0, 2)]).toEqual([50000, 80]);
    expect([...flowState]).toEqual([state]);
  });

  test('a new handshake on the same ports is a new flow', () => {
    const handshake = [segment(A, B, 50000, 80, SYN), segment(B, A, 80, 50000, SYN_ACK), segment(A, B, 50000, 80, ACK)];
    expect(record([...handshake, ...handshake]).flows.count).toBe(2);
  });

  test('a day of polling takes far fewer slices than packets, and loses none', () => {
    const { slices } = record(Array(17_280).fill(datagram(A, B, 50000, 161)), { step: 5 });
    expect(slices.count).toBeLessThan(3000);
    expect(total(slices.packets)).toBe(17_280);
  });
});

describe('folding', () => {
  test('a forged flood stops adding rows, and is still counted and sized', () => {
    const frames = Array.from({ length: 20_000 }, (_, index) => [
      segment(forged(index), B, 1024 + index, 554, SYN),
      segment(B, forged(index), 554, 1024 + index, SYN_ACK),
    ]).flat();
    const traffic = record(frames, { step: 1e-5, limits: { strangers: 500 } });
    expect(traffic.flows.count).toBeLessThan(600);
    const [crowd] = buildDeviceGraph(traffic).hosts.gatherings.values();
    expect(crowd.size / 20_000).toBeCloseTo(1, 1);
    const syns = [
      {
        kind: 'ip' as const,
        sources: ['111.0.0.0/8'],
        destinations: [B],
        protocol: 6,
        destinationPorts: [554],
        synOnly: true,
      },
    ];
    expect(new FrameCounter(traffic).count(syns).frames).toBe(20_000);
  });

  test('as many new clients over a long time are not folded', () => {
    const frames = Array.from({ length: 2000 }, (_, index) => segment(forged(index), B, 50000, 443, SYN));
    expect(record(frames, { step: 1, limits: { strangers: 500 } }).folds).toEqual([]);
  });

  test('one pair with endless ports keeps its server port', () => {
    const frames = Array.from({ length: 5000 }, (_, index) => datagram(A, B, 10_000 + index, 53));
    const { flows } = record(frames, { limits: { flowsPerPair: 100 } });
    expect(flows.count).toBe(101);
    expect([flows.port[201], flows.packets[200], flows.traits[100] & Trait.Folded]).toEqual([53, 4900, Trait.Folded]);
  });

  test('under any limits, every packet is in one flow, one slice and one path', async () => {
    const frame = fc
      .tuple(fc.nat(40), fc.nat(40), fc.nat(65535), fc.nat(3), fc.nat(63), fc.boolean())
      .map(([from, to, port, service, flags, isTcp]) =>
        (isTcp ? segment : datagram)(forged(from), forged(to), port, service, flags),
      );
    const limits = fc.record({
      strangers: fc.nat(20),
      addresses: fc.nat(50),
      flowsPerPair: fc.nat(5),
      flows: fc.nat(100),
    });
    await fc.assert(
      fc.property(fc.array(frame, { maxLength: 200, size: 'max' }), limits, (frames, limits) => {
        const { flows, slices, paths } = record(frames, { limits });
        expect([total(flows.packets), total(slices.packets), total(paths.packets)]).toEqual(
          Array(3).fill(frames.length),
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

test('the key index numbers keys as a Map would', () => {
  const index = new KeyIndex();
  const expected = new Map();
  for (let step = 0; step < 20_000; step++) {
    const key = [step % 7, -(step % 11), (step % 13) << 28, step % 5] as const;
    if (!expected.has(key.join())) expected.set(key.join(), expected.size);
    if (index.internWords(...key) !== expected.get(key.join())) expect.fail(`wrong row for ${key}`);
  }
  expect([index.count, index.findWords(7, 0, 0, 0)]).toEqual([5005, -1]);
});

test.each([100, 50_000, 2_000_000])('%d distinct addresses are estimated within 2%', (count) => {
  const registers = createDistinctCounter();
  for (let address = 0; address < count; address++) countAddress(registers, Int32Array.of(0, 0, 0xffff, address), 0);
  expect(Math.abs(estimateDistinct(registers) / count - 1)).toBeLessThan(0.02);
});
