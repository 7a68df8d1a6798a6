import type { DeviceGraph } from '../device-graph.ts';
import type { GraphBatch } from './batch.ts';

export interface Feature {
  name: string;
  label: string;
  unit: string;
  /** False for context, which shapes what is expected of a host and never counts against it. */
  judged: boolean;
}

/** A capture as a model sees it. A node is a view of one host: its whole traffic, or one window of it. */
export interface HostViews {
  batch: GraphBatch;
  /** By node. A host's whole view comes first, and its windows in order of time. */
  host: Int32Array;
  start: Float64Array;
  end: Float64Array;
  /** By node: 0 for a host that is there only as others' neighbour. */
  judged: Uint8Array;
  /** By host: the node of its whole view, or -1. */
  wholeNode: Int32Array;
  /** By edge: the host at its far end, or -1 for a node's plain loop. */
  peer: Int32Array;
}

export interface FeatureSet {
  features: readonly Feature[];
  edgeFeatures: readonly Feature[];
  /** Whether only doing more than expected is strange, or any difference. */
  errors: 'excess' | 'both';
  /** By mean and standard deviation, or to [0, 1] by minimum and maximum. */
  scaling: 'standard' | 'range';
  /** `windows` is how many windows the hosts may share. */
  extract(graph: DeviceGraph, windows?: number): HostViews;
  /** Turns a value of the batch back into the feature's unit. */
  toUnits(value: number, column: number): number;
}
