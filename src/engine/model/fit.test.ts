import { beforeEach, describe, expect, test } from 'vitest';
import { randomGraph } from '../../../bench/model/random-graph.ts';
import { ARCHITECTURES } from './architectures/index.ts';
import { startFullBackend, tf } from './backend.ts';
import { fit } from './fit.ts';
import { infer } from './infer.ts';
import { hasNative } from './testing.ts';

const graph = randomGraph(120, 300, 8, 2);
beforeEach(() => startFullBackend('native'));

describe.each(Object.keys(ARCHITECTURES))('%s', (architecture) => {
  test('gives planted outliers the largest errors', async () => {
    const { network } = await fit(architecture, graph, { seed: 1, epochs: 60 });
    const planted = [7, 50, 99];
    const features = graph.features.slice();
    for (const node of planted) features[node * 8 + (node % 8)] += 8;
    const { expected } = infer(network, { ...graph, features });
    const errors = Array(graph.nodes).fill(0);
    features.forEach((value, at) => (errors[at >> 3] += (value - expected[at]) ** 2));
    const worst = [...errors.keys()].sort((a, b) => errors[b] - errors[a]).slice(0, 3);
    expect(new Set(worst)).toEqual(new Set(planted));
  });

  test('repeats itself for one seed, and not for another', async () => {
    const weights = async (seed) => (await fit(architecture, graph, { seed, epochs: 3 })).network.weights;
    expect(await weights(4)).toEqual(await weights(4));
    expect(await weights(4)).not.toEqual(await weights(5));
  });

  test('holds as many tensors in each epoch, and none afterwards', async () => {
    const before = tf.memory().numTensors;
    const counts = new Set();
    const { network } = await fit(architecture, graph, {
      seed: 1,
      epochs: 4,
      onEpoch: () => counts.add(tf.memory().numTensors),
    });
    infer(network, graph);
    expect(counts.size).toBe(1);
    expect(tf.memory().numTensors).toBe(before);
  });

  test.skipIf(!hasNative)('trains and scores alike on both backends', async () => {
    const run = async (backend) => {
      await startFullBackend(backend);
      const { network, history } = await fit(architecture, graph, { seed: 2, epochs: 3 });
      return [...history.map(({ total }) => total), ...infer(network, graph).expected];
    };
    const [native, wasm] = [await run('native'), await run('wasm')];
    expect(Math.max(...native.map((value, at) => Math.abs(value - wasm[at])))).toBeLessThan(0.01);
  });
});

test('a run that diverges stops with a message', async () => {
  await expect(fit('gct', graph, { seed: 1, learningRate: 1e6 })).rejects.toThrow(/diverged in epoch \d+/);
});

test('a cancelled run stops at the next epoch and frees its tensors', async () => {
  const before = tf.memory().numTensors;
  const controller = new AbortController();
  const epochs = [];
  const onEpoch = ({ epoch }) => epochs.push(epoch) === 2 && controller.abort();
  await expect(fit('gct', graph, { seed: 1, signal: controller.signal, onEpoch })).rejects.toThrow(/abort/);
  expect(epochs).toEqual([1, 2]);
  expect(tf.memory().numTensors).toBe(before);
});

test('nodes of weight 0 teach a model nothing', async () => {
  const nodeWeights = new Float32Array(graph.nodes).fill(1, 1);
  const changed = { ...graph, features: graph.features.slice().fill(9, 0, 8) };
  const [a, b] = [
    await fit('plain', graph, { seed: 1, epochs: 3, nodeWeights }),
    await fit('plain', changed, { seed: 1, epochs: 3, nodeWeights }),
  ];
  expect(a.network.weights).toEqual(b.network.weights);
});
