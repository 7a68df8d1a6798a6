import type { GraphBatch } from '../../src/engine/graph/features/batch.ts';
import { seededRandom } from '../../src/engine/model/random.ts';

/** A graph with a loop at each node and `edges` more at random. Its features lie near a plane, so there is something to learn. */
export function randomGraph(nodes: number, edges: number, width: number, edgeWidth: number, seed = 1): GraphBatch {
  const random = seededRandom(seed);
  const [factors, loadings, noise] = [2 * nodes, 2 * width, nodes * width].map(random.normals);
  const features = noise.map((jitter, at) => {
    const [node, column] = [Math.floor(at / width), at % width];
    return (
      (factors[2 * node] * loadings[2 * column] + factors[2 * node + 1] * loadings[2 * column + 1]) / 2 + jitter / 20
    );
  });
  const ends = (): Int32Array =>
    Int32Array.from({ length: nodes + edges }, (_, edge) => (edge < nodes ? edge : random.below(nodes)));
  return {
    nodes,
    width,
    features,
    previous: new Int32Array(nodes).fill(-1),
    source: ends(),
    target: ends(),
    edgeWidth,
    edgeFeatures: random.normals((nodes + edges) * edgeWidth).map((value) => value / 4),
  };
}
