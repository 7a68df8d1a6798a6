import { addRow, createTable, INITIAL_ROWS as ROWS } from '../../traffic/table.ts';
import type { HostViews } from './feature-set.ts';

/** Collects nodes and edges. Edges name the host at their far end, which `finish` turns into a node. */
export class ViewsBuilder {
  readonly nodes;
  readonly edges;
  readonly wholeNode: Int32Array;
  private readonly width: number;
  private readonly edgeWidth: number;

  constructor(hostCount: number, width: number, edgeWidth: number) {
    this.width = width;
    this.edgeWidth = edgeWidth;
    this.wholeNode = new Int32Array(hostCount).fill(-1);
    this.nodes = createTable({
      host: new Int32Array(ROWS),
      start: new Float64Array(ROWS),
      end: new Float64Array(ROWS),
      judged: new Uint8Array(ROWS),
      previous: new Int32Array(ROWS),
      features: new Float32Array(ROWS * width),
    });
    this.edges = createTable({
      target: new Int32Array(ROWS),
      peer: new Int32Array(ROWS),
      features: new Float32Array(ROWS * edgeWidth),
    });
  }

  /** A host's first node is its whole view. Its windows follow at once, in order of time. */
  addNode(host: number, features: Float32Array, start: number, end: number, judged: boolean): number {
    const { nodes, wholeNode } = this;
    const node = addRow(nodes);
    if (wholeNode[host] < 0) wholeNode[host] = node;
    nodes.host[node] = host;
    nodes.start[node] = start;
    nodes.end[node] = end;
    nodes.judged[node] = judged ? 1 : 0;
    nodes.previous[node] = node > wholeNode[host] + 1 ? node - 1 : -1;
    nodes.features.set(features, node * this.width);
    this.addEdge(node, -1);
    return node;
  }

  /** The edge's features are zero unless `from` gives them, at `at`. */
  addEdge(target: number, peer: number, from?: Float32Array, at = 0): number {
    const { edges, edgeWidth } = this;
    const edge = addRow(edges);
    edges.target[edge] = target;
    edges.peer[edge] = peer;
    if (from)
      for (let column = 0; column < edgeWidth; column++) edges.features[edge * edgeWidth + column] = from[at + column];
    return edge;
  }

  /** A peer without a node has nothing to add but the conversation itself, so its edge loops back to the target. */
  finish(): HostViews {
    const { nodes, edges, wholeNode, width, edgeWidth } = this;
    const source = edges.target.slice(0, edges.count);
    for (let edge = 0; edge < edges.count; edge++) {
      const peer = edges.peer[edge];
      if (peer >= 0 && wholeNode[peer] >= 0) source[edge] = wholeNode[peer];
    }
    return {
      batch: {
        nodes: nodes.count,
        width,
        features: nodes.features.subarray(0, nodes.count * width),
        previous: nodes.previous.subarray(0, nodes.count),
        source,
        target: edges.target.subarray(0, edges.count),
        edgeWidth,
        edgeFeatures: edges.features.subarray(0, edges.count * edgeWidth),
      },
      host: nodes.host.subarray(0, nodes.count),
      start: nodes.start.subarray(0, nodes.count),
      end: nodes.end.subarray(0, nodes.count),
      judged: nodes.judged.subarray(0, nodes.count),
      wholeNode,
      peer: edges.peer.subarray(0, edges.count),
    };
  }
}
