/**
 * What every model reads: one sparse graph, or several side by side. Matrices are row-major.
 * A message runs from an edge's source to its target, and every node is the target of at least its own loop.
 */
export interface GraphBatch {
  nodes: number;
  /** Features a node. */
  width: number;
  features: Float32Array;
  /** The same host's node in its previous window, or -1. For models of sequences. */
  previous: Int32Array;
  source: Int32Array;
  target: Int32Array;
  /** Features an edge. */
  edgeWidth: number;
  edgeFeatures: Float32Array;
  /** So many of them, from the first, are amounts that a model may judge. The rest are context. */
  judgedEdgeWidth?: number;
}

/** Lays graphs side by side, unconnected, in the order given. */
export function joinBatches(batches: GraphBatch[]): GraphBatch {
  const total = (count: (batch: GraphBatch) => number): number => batches.reduce((sum, batch) => sum + count(batch), 0);
  const { width, edgeWidth, judgedEdgeWidth } = batches[0];
  const nodes = total((batch) => batch.nodes);
  const edges = total((batch) => batch.source.length);
  const joined: GraphBatch = {
    nodes,
    width,
    features: new Float32Array(nodes * width),
    previous: new Int32Array(nodes),
    source: new Int32Array(edges),
    target: new Int32Array(edges),
    edgeWidth,
    judgedEdgeWidth,
    edgeFeatures: new Float32Array(edges * edgeWidth),
  };
  let nodeAt = 0;
  let edgeAt = 0;
  const shift = (node: number): number => (node < 0 ? node : node + nodeAt);
  for (const batch of batches) {
    joined.features.set(batch.features, nodeAt * width);
    joined.previous.set(batch.previous.map(shift), nodeAt);
    joined.source.set(batch.source.map(shift), edgeAt);
    joined.target.set(batch.target.map(shift), edgeAt);
    joined.edgeFeatures.set(batch.edgeFeatures, edgeAt * edgeWidth);
    nodeAt += batch.nodes;
    edgeAt += batch.source.length;
  }
  return joined;
}
