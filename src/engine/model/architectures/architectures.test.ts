// What sets each architecture apart. fit.test.ts holds what they all must do.
import { beforeAll, expect, test } from 'vitest';
import { randomGraph } from '../../../../bench/model/random-graph.ts';
import { startFullBackend, tf } from '../backend.ts';
import { fit } from '../fit.ts';
import { infer } from '../infer.ts';
import { jacobianNorm } from './contractive.ts';

const [NODES, WIDTH] = [120, 8];
const graph = randomGraph(NODES, 200, WIDTH, 2);
beforeAll(() => startFullBackend());

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const trained = async (name, options, batch = graph) => (await fit(name, batch, { seed: 1, ...options })).network;
const errorOf = (network) => mean(infer(network, graph).expected.map((value, at) => (value - graph.features[at]) ** 2));

/** The nodes whose reconstruction changes with one node's features. */
function reachOf(network, batch, node) {
  const features = batch.features.map((value, at) => value + Number(Math.floor(at / WIDTH) === node));
  const [before, after] = [infer(network, batch).expected, infer(network, { ...batch, features }).expected];
  const changed = [...before.keys()].filter((at) => Math.abs(before[at] - after[at]) > 1e-6);
  return [...new Set(changed.map((at) => Math.floor(at / WIDTH)))];
}

test('a GCN hears two hops along a path, and no further', async () => {
  const pairs = Array.from({ length: NODES }, (_, node) => [node - 1, node, node + 1].map((peer) => [peer, node]))
    .flat()
    .filter(([peer]) => peer >= 0 && peer < NODES);
  const path = {
    ...graph,
    source: Int32Array.from(pairs, ([peer]) => peer),
    target: Int32Array.from(pairs, ([, node]) => node),
    edgeFeatures: new Float32Array(2 * pairs.length),
  };
  expect(reachOf(await trained('gcn', { epochs: 1 }, path), path, 10)).toEqual([8, 9, 10, 11, 12]);
});

test("an LSTM remembers a device's earlier windows, and neither later ones nor another device's", async () => {
  const features = graph.features.map((_, at) => graph.features[at - (Math.floor(at / WIDTH) % 6) * WIDTH]);
  const windows = { ...graph, features, previous: graph.previous.map((_, node) => (node % 6 === 0 ? -1 : node - 1)) };
  const { network, history } = await fit('lstm', windows, { seed: 1, epochs: 30 });
  expect(reachOf(network, windows, 7)).toEqual([7, 8, 9]);
  expect(reachOf(network, windows, 11)).toEqual([11]);
  expect(reachOf(network, windows, 0)).toEqual([0, 1, 2]);
  expect(history.at(-1).terms.history).toBeLessThan(0.8 * history[0].terms.history);
});

test('the sparsity penalty silences most units', async () => {
  const silentShare = async (sparsityWeight) => {
    const network = await trained('sparse', { epochs: 120, learningRate: 0.03, settings: { sparsityWeight } });
    return mean(infer(network, graph).embedding.map((activity) => Number(activity < 0.1)));
  };
  expect(await silentShare(0)).toBeLessThan(0.6);
  expect(await silentShare(1)).toBeGreaterThan(0.8);
});

test('the contractive penalty is the norm of the Jacobian, and lowers it', async () => {
  const STEP = 0.01;
  const byDifferences = (network) => {
    const { embedding } = infer(network, graph);
    let sum = 0;
    for (let column = 0; column < WIDTH; column++) {
      const features = graph.features.map((value, at) => value + (at % WIDTH === column ? STEP : 0));
      infer(network, { ...graph, features }).embedding.forEach((moved, at) => (sum += (moved - embedding[at]) ** 2));
    }
    return sum / STEP ** 2 / NODES;
  };
  const free = await trained('contractive', { epochs: 60, settings: { contractionWeight: 0 } });
  const contracted = await trained('contractive', { epochs: 60, settings: { contractionWeight: 0.1 } });
  const code = tf.tensor2d(infer(free, graph).embedding, [NODES, 32]);
  const byFormula = jacobianNorm(code, tf.tensor2d(free.weights.code, [WIDTH, 32])).dataSync()[0];
  expect(byFormula / byDifferences(free)).toBeCloseTo(1, 1);
  expect(byDifferences(contracted)).toBeLessThan(0.7 * byDifferences(free));
});

test('a deep autoencoder passes a curve through a code of one number, which no linear map can', async () => {
  const angle = (at) => (Math.floor(at / WIDTH) / NODES) * 5;
  const arc = { ...graph, features: graph.features.map((_, at) => (at % 2 ? Math.sin : Math.cos)(angle(at))) };
  const { history } = await fit('deep', arc, { seed: 1, epochs: 120, settings: { latent: 1 } });
  // The best line through this arc leaves a mean squared error of 0.17.
  expect(history.at(-1).total).toBeLessThan(0.06);
});

test("the critic draws an adversarial autoencoder's codes towards the prior", async () => {
  const shifted = { ...graph, features: graph.features.map((value) => value + 3) };
  const offCentre = async (adversarialWeight) => {
    const network = await trained('adversarial', { epochs: 150, settings: { adversarialWeight, latent: 2 } }, shifted);
    const { embedding } = infer(network, shifted);
    return Math.hypot(...[0, 1].map((axis) => mean(embedding.filter((_, at) => at % 2 === axis))));
  };
  expect(await offCentre(1)).toBeLessThan((await offCentre(0)) / 2);
});

test('contrastive divergence alone teaches a deep belief network to reconstruct', async () => {
  const [fresh, pretrained] = [
    await trained('deep-belief', { epochs: 0, pretrainEpochs: 0 }),
    await trained('deep-belief', { epochs: 0, pretrainEpochs: 150 }),
  ];
  expect(errorOf(pretrained)).toBeLessThan(0.6 * errorOf(fresh));
  expect(pretrained.weights.expected[1]).toBe(pretrained.weights.first[32]);
});

test('GCT is pre-trained only when asked, and never on nodes that are held out', async () => {
  const nodeWeights = new Float32Array(NODES).fill(1, 1);
  const weights = async (pretrainEpochs, batch = graph) =>
    (await trained('gct', { epochs: 0, pretrainEpochs, nodeWeights }, batch)).weights;
  expect(await weights(undefined)).toEqual(await weights(0));
  expect((await weights(5))['second.own']).not.toEqual((await weights(0))['second.own']);
  expect(await weights(5, { ...graph, features: graph.features.slice().fill(9, 0, WIDTH) })).toEqual(await weights(5));
});

test('a model that has no layers to pre-train says so', async () => {
  await expect(trained('lstm', { pretrainEpochs: 5 })).rejects.toThrow(/no layer-wise pre-training/);
});

test('without attention, every neighbour weighs the same', async () => {
  const { attention } = infer(await trained('gct-uniform', { epochs: 3 }), graph);
  const degree = (node) => graph.target.filter((target) => target === node).length;
  graph.target.forEach((node, edge) => expect(attention[4 * edge]).toBeCloseTo(1 / degree(node), 5));
});
