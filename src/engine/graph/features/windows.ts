import { addRow, createTable, INITIAL_ROWS as ROWS } from '../../traffic/table.ts';
import type { DeviceGraph } from '../device-graph.ts';
import type { Initiatives } from './initiatives.ts';

export const WINDOW_SECONDS = 60;

/** A list of parts, in the order of their initiatives. */
export interface View {
  first: number;
  last: number;
  start: number;
  end: number;
}

/** Cuts one host's flows at a time into parts: each flow whole, and what it did in each window. */
export class Windows {
  readonly parts = createTable({
    flow: new Int32Array(ROWS),
    initiative: new Int32Array(ROWS),
    /** The next part of the same view, or -1. */
    next: new Int32Array(ROWS),
    /** 1 if the flow began in this view. */
    opens: new Uint8Array(ROWS),
    packets: new Float64Array(ROWS),
    bytesSent: new Float64Array(ROWS),
    bytesReceived: new Float64Array(ROWS),
  });
  private readonly graph: DeviceGraph;
  private readonly initiatives: Initiatives;

  constructor(graph: DeviceGraph, initiatives: Initiatives) {
    this.graph = graph;
    this.initiatives = initiatives;
  }

  /** Starts on another host, which ends the life of all earlier views. */
  whole(initiatives: Int32Array): View {
    const { flows } = this.graph.traffic;
    const { starts, rows } = this.initiatives.flows;
    const view = emptyView();
    this.parts.count = 0;
    for (const initiative of initiatives) {
      for (let at = starts[initiative]; at < starts[initiative + 1]; at++) {
        const flow = rows[at];
        const half = 2 * flow + (initiative & 1);
        const part = this.append(view, flow, initiative, 1);
        this.count(
          view,
          part,
          flows.packets[half],
          flows.bytes[half],
          flows.bytes[half ^ 1],
          flows.start[flow],
          flows.end[flow],
        );
      }
    }
    return view;
  }

  /** The windows in which the host did something, by time. They count from its first packet, not from the clock. */
  split(whole: View): View[] {
    const { flows, slices } = this.graph.traffic;
    const { starts, rows } = this.graph.slicesOfFlow;
    const { parts } = this;
    const origin = Math.floor(whole.start);
    const views = new Map<number, View>();
    const viewAt = (time: number): View => {
      const window = Math.floor((time - origin) / WINDOW_SECONDS);
      let view = views.get(window);
      if (!view) views.set(window, (view = emptyView()));
      return view;
    };
    for (let all = whole.first; all <= whole.last; all++) {
      const flow = parts.flow[all];
      const initiative = parts.initiative[all];
      let view = viewAt(flows.start[flow]);
      let part = this.append(view, flow, initiative, 1);
      if (viewAt(flows.end[flow]) === view) {
        this.count(
          view,
          part,
          parts.packets[all],
          parts.bytesSent[all],
          parts.bytesReceived[all],
          flows.start[flow],
          flows.end[flow],
        );
        continue;
      }
      for (let at = starts[flow]; at < starts[flow + 1]; at++) {
        const second = slices.second[rows[at]];
        const half = 2 * rows[at] + (initiative & 1);
        view = viewAt(second);
        part = view.last >= 0 && parts.flow[view.last] === flow ? view.last : this.append(view, flow, initiative, 0);
        this.count(
          view,
          part,
          slices.packets[half],
          slices.bytes[half],
          slices.bytes[half ^ 1],
          second,
          second + slices.span[rows[at]],
        );
      }
    }
    return [...views.values()].filter((view) => view.start <= view.end).sort((a, b) => a.start - b.start);
  }

  private append(view: View, flow: number, initiative: number, opens: number): number {
    const { parts } = this;
    const part = addRow(parts);
    parts.flow[part] = flow;
    parts.initiative[part] = initiative;
    parts.opens[part] = opens;
    parts.next[part] = -1;
    parts.packets[part] = parts.bytesSent[part] = parts.bytesReceived[part] = 0;
    if (view.last < 0) view.first = part;
    else parts.next[view.last] = part;
    return (view.last = part);
  }

  private count(
    view: View,
    part: number,
    packets: number,
    sent: number,
    received: number,
    start: number,
    end: number,
  ): void {
    const { parts } = this;
    parts.packets[part] += packets;
    parts.bytesSent[part] += sent;
    parts.bytesReceived[part] += received;
    if (start < view.start) view.start = start;
    if (end > view.end) view.end = end;
  }
}

const emptyView = (): View => ({ first: -1, last: -1, start: Infinity, end: -Infinity });
