// Small questions about flows that detectors share.
import type { Service } from '../../shared/analysis.ts';
import { serviceOf } from '../graph/services.ts';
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

/** The service that most of the flows went to, with no port if none has most of them. */
export function mainService(graph: DeviceGraph, rows: number[]): Service {
  const { flows } = graph.traffic;
  const keyOf = (flow: number): number => flows.protocol[flow] * 65536 + flows.port[2 * flow + SERVER];
  const { value, share } = commonest(rows, keyOf);
  const matching = rows.filter((flow) => keyOf(flow) === value);
  const service = serviceOf(graph.traffic, matching.find((flow) => flows.application[flow] !== 0) ?? matching[0]);
  return share > 0.5 ? service : { protocol: service.protocol, port: null, name: null };
}
