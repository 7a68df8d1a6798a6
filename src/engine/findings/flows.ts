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

// Rows come in order of arrival, so most have the key of the one before. These loops then skip the look-up.

export function groupBy<Key>(rows: ArrayLike<number>, keyOf: (row: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  let [latest, group]: [Key?, number[]?] = [];
  for (let at = 0; at < rows.length; at++) {
    const key = keyOf(rows[at]);
    if (key !== latest) group = groups.get((latest = key));
    if (group) group.push(rows[at]);
    else groups.set(key, (group = [rows[at]]));
  }
  return groups;
}

export function sum<Row>(rows: ArrayLike<Row>, amountOf: (row: Row) => number): number {
  let total = 0;
  for (let at = 0; at < rows.length; at++) total += amountOf(rows[at]);
  return total;
}

export function count(rows: ArrayLike<number>, test: (row: number) => boolean): number {
  let total = 0;
  for (let at = 0; at < rows.length; at++) if (test(rows[at])) total++;
  return total;
}

export function distinct(rows: ArrayLike<number>, valueOf: (row: number) => number): number[] {
  const values = new Set<number>();
  for (let at = 0, latest; at < rows.length; at++) {
    const value = valueOf(rows[at]);
    if (value !== latest) values.add((latest = value));
  }
  return [...values];
}

/** The most frequent value, and its share of the rows. */
export function commonest(rows: number[], valueOf: (row: number) => number): { value: number; share: number } {
  const counts = new Map<number, number>();
  const values = rows.map((row) => valueOf(row));
  let [best, most] = [0, 0];
  for (let start = 0, end = 0; start < values.length; start = end) {
    const value = values[start];
    while (++end < values.length && values[end] === value);
    const seen = (counts.get(value) ?? 0) + end - start;
    counts.set(value, seen);
    if (seen > most) [best, most] = [value, seen];
  }
  return { value: best, share: most / Math.max(1, rows.length) };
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
