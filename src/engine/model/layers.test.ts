import { beforeEach, describe, expect, test } from 'vitest';
import { randomGraph } from '../../../bench/model/random-graph.ts';
import { gct } from './architectures/gct.ts';
import { startFullBackend, tf } from './backend.ts';
import { initialWeights, lossTerms } from './fit.ts';
import { toInputs, toParameters } from './infer.ts';
import { attend, attentionShapes, LOGIT_LIMIT, NEIGHBOUR_GAIN } from './layers.ts';
import { seededRandom } from './random.ts';
import { hasNative } from './testing.ts';

const times = (row, matrix) => matrix[0].map((_, column) => row.reduce((sum, x, i) => sum + x * matrix[i][column], 0));
const plus = (a, b) => a.map((x, i) => x + b[i]);

/** Equation 1 on an N x N adjacency matrix, in plain numbers. */
function denseAttention(weights, features, adjacency, heads) {
  const [queries, keys, values] = ['query', 'key', 'value'].map((part) =>
    features.map((row) => times(row, weights[part])),
  );
  const size = queries[0].length / heads;
  return features.map((own, i) => {
    const joined = [];
    for (let head = 0; head < heads; head++) {
      const part = (row) => row.slice(head * size, (head + 1) * size);
      const logits = adjacency[i].map((edge, j) => {
        if (!edge) return -Infinity;
        const dot = part(queries[i]).reduce((sum, q, k) => sum + q * part(keys[j])[k], 0);
        return LOGIT_LIMIT * Math.tanh((dot / Math.sqrt(size) + times(edge, weights.edgeKey)[head]) / LOGIT_LIMIT);
      });
      const total = logits.reduce((sum, logit) => sum + Math.exp(logit), 0);
      const heard = adjacency[i].map((edge, j) =>
        part(edge ? plus(values[j], times(edge, weights.edgeValue)) : values[j]),
      );
      joined.push(
        ...times(
          logits.map((logit) => Math.exp(logit) / total),
          heard,
        ),
      );
    }
    return plus(
      times(joined, weights.output).map((x) => x * NEIGHBOUR_GAIN),
      times(own, weights.own),
    );
  });
}

describe.for(['native', 'wasm'])('on the %s backend', (wanted) => {
  beforeEach(async ({ skip }) => {
    skip(wanted === 'native' && !hasNative);
    await startFullBackend(wanted);
  });

  // At the larger sizes, the first layer carries its few features along the edges.
  test.for([6, 14])('sparse attention of %i channels equals the dense formula', (channels) => {
    const pairs = [
      [0, 0],
      [1, 1],
      [2, 2],
      [3, 3],
      [4, 4],
      [0, 1],
      [1, 0],
      [2, 1],
      [3, 1],
      [0, 3],
      [2, 3],
    ];
    const batch = randomGraph(5, 6, 3, 2);
    batch.source = Int32Array.from(pairs, ([source]) => source);
    batch.target = Int32Array.from(pairs, ([, target]) => target);
    const shapes = attentionShapes('layer', 3, 2, channels, 2);
    const weights = initialWeights(shapes, seededRandom(3));
    const parameters = Object.fromEntries(
      Object.keys(shapes).map((name) => [name, tf.tensor2d(weights[name], shapes[name])]),
    );
    const inputs = toInputs(batch);

    const adjacency = Array.from({ length: 5 }, () => Array(5).fill(null));
    inputs.edgeFeatures.arraySync().forEach((edge, at) => (adjacency[pairs[at][1]][pairs[at][0]] = edge));
    const matrices = Object.fromEntries(
      Object.entries(parameters).map(([name, tensor]) => [name.slice(6), tensor.arraySync()]),
    );
    const wantedOutput = denseAttention(matrices, inputs.features.arraySync(), adjacency, 2).flat();

    const output = attend(parameters, 'layer', inputs.features, inputs).output.dataSync();
    wantedOutput.forEach((value, at) => expect(output[at]).toBeCloseTo(value, 4));
  });

  test.for([8, 10])("with %i channels, the gradient of GCT's whole loss equals finite differences", (hidden) => {
    const batch = { ...randomGraph(12, 30, 4, 3), judgedEdgeWidth: 1 };
    const settings = { ...gct.defaults, hidden, latent: 4, heads: 2, variationalWeight: 0.5, communityWeight: 1 };
    const weights = initialWeights(gct.shapes(batch, settings), seededRandom(5));
    const parameters = toParameters({ architecture: 'gct', settings, weights }, batch);
    const inputs = toInputs(batch);
    const loss = (name, value) => {
      const outputs = gct.forward({ ...parameters, [name]: value }, inputs, settings, seededRandom(9));
      return Object.values(lossTerms(outputs, inputs, tf.ones([12, 1]))).reduce((a, b) => tf.add(a, b));
    };
    for (const [name, value] of Object.entries(parameters)) {
      tf.tidy(() => {
        const gradient = tf.grad((at) => loss(name, at))(value);
        const length = Math.hypot(...gradient.dataSync());
        const lossAt = (step) => loss(name, tf.add(value, tf.mul(gradient, step / length))).dataSync()[0];
        expect((lossAt(0.003) - lossAt(-0.003)) / 0.006 / length, name).toBeCloseTo(1, 1);
      });
    }
  });
});
