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

/** As `flat`, which takes ten times as long. */
export function joined(parts: number[][]): number[] {
  const rows = new Array<number>(sum(parts, ({ length }) => length));
  let at = 0;
  for (const part of parts) for (let index = 0; index < part.length; index++) rows[at++] = part[index];
  return rows;
}

/** All zero between calls of `tally`. */
let counts = new Uint32Array(1 << 16);

/** The values in order of first sight, and how often each came. They are small whole numbers, such as rows or ports. */
function tally(rows: ArrayLike<number>, valueOf: (row: number) => number): { values: number[]; times: number[] } {
  const all = new Array<number>(rows.length);
  let least = 0;
  let most = 0;
  for (let at = 0; at < all.length; at++) {
    const value = (all[at] = valueOf(rows[at]));
    if (value < least) least = value;
    if (value > most) most = value;
  }
  if (most - least >= counts.length) counts = new Uint32Array(2 * (most - least));
  const values: number[] = [];
  for (let at = 0; at < all.length; at++) if (counts[all[at] - least]++ === 0) values.push(all[at]);
  const times = values.map((value) => counts[value - least]);
  for (let at = 0; at < values.length; at++) counts[values[at] - least] = 0;
  return { values, times };
}

export const distinct = (rows: ArrayLike<number>, valueOf: (row: number) => number): number[] =>
  tally(rows, valueOf).values;

/** The most frequent value, and its share of the rows. */
export function commonest(rows: number[], valueOf: (row: number) => number): { value: number; share: number } {
  const { values, times } = tally(rows, valueOf);
  const most = times.reduce((a, b) => Math.max(a, b), 0);
  return { value: values[times.indexOf(most)] ?? 0, share: most / Math.max(1, rows.length) };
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
