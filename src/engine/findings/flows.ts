// Small questions about flows that detectors share.
import type { Service } from '../../shared/analysis.ts';
import { protocolName, serviceOf } from '../graph/services.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { CLIENT, SERVER, Trait } from '../traffic/traffic.ts';

/** The half, `2 * flow + side`, that sent the flow's first packet. */
export const openingHalf = ({ traffic }: DeviceGraph, flow: number): number =>
  2 * flow + (traffic.flows.traits[flow] & Trait.ServerFirst ? SERVER : CLIENT);

export const hostOfHalf = (graph: DeviceGraph, half: number): number =>
  (half & 1 ? graph.flowServer : graph.flowClient)[half >> 1];

export function groupBy<Key>(rows: Iterable<number>, keyOf: (row: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

export function sum(rows: Iterable<number>, amountOf: (row: number) => number): number {
  let total = 0;
  for (const row of rows) total += amountOf(row);
  return total;
}

export const count = (rows: Iterable<number>, test: (row: number) => boolean): number =>
  sum(rows, (row) => Number(test(row)));

export function distinct(rows: Iterable<number>, valueOf: (row: number) => number): number[] {
  const values = new Set<number>();
  for (const row of rows) values.add(valueOf(row));
  return [...values];
}

/** The most frequent value, and its share of the rows. */
export function commonest(rows: number[], valueOf: (row: number) => number): { value: number; share: number } {
  const counts = new Map<number, number>();
  let best = { value: 0, rows: 0 };
  for (const row of rows) {
    const value = valueOf(row);
    const seen = (counts.get(value) ?? 0) + 1;
    counts.set(value, seen);
    if (seen > best.rows) best = { value, rows: seen };
  }
  return { value: best.value, share: best.rows / Math.max(1, rows.length) };
}

export function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}

export const earliest = ({ traffic: { flows } }: DeviceGraph, rows: number[]): number =>
  rows.reduce((first, flow) => (flows.start[flow] < flows.start[first] ? flow : first));

/** The service that most of the flows went to, with no port if none has most of them. `serving` picks that end. */
export function mainService(
  { traffic }: DeviceGraph,
  rows: number[],
  serving = (flow: number): number => 2 * flow + SERVER,
): Service {
  const { flows } = traffic;
  const keyOf = (flow: number): number => flows.protocol[flow] * 65536 + flows.port[serving(flow)];
  const whole = rows.filter((flow) => !(flows.traits[flow] & Trait.NoPorts));
  const { value, share } = commonest(whole, keyOf);
  if (share <= 0.5) return { protocol: protocolName(flows.protocol[rows[0]]), port: null, name: null };
  const matching = whole.filter((flow) => keyOf(flow) === value);
  // Random bytes now and then pass for some protocol.
  const carrying = matching.filter((flow) => flows.payload[2 * flow] + flows.payload[2 * flow + SERVER] > 0);
  const application = commonest(carrying, (flow) => flows.application[flow]).value;
  const typical = carrying.find((flow) => flows.application[flow] === application) ?? matching[0];
  return serviceOf(traffic, typical, serving(typical));
}
