import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.ts';
import type { Architecture, Inputs, Parameters } from '../contract.ts';
import { attend, attentionShapes, dense, denseShapes, gatherRows } from '../layers.ts';
import { contrastiveLoss, modularityLoss, variationalLoss } from '../losses.ts';

/** What a conversation should amount to, given its host's code and its context. It never sees the amounts themselves. */
function decodeEdges(parameters: Parameters, { batch, edgeFeatures, target }: Inputs, code: Tensor2D): Tensor2D {
  const isContext = tf.tensor2d(new Float32Array(batch.edgeWidth).fill(1, batch.judgedEdgeWidth), [batch.edgeWidth, 1]);
  const context = tf.matMul(edgeFeatures, tf.mul(parameters.edgeContext, isContext));
  const host = tf.add<Tensor2D>(tf.matMul(code, parameters.edgeHost), parameters['edgeContext.bias']);
  return dense(parameters, 'expectedEdges', tf.tanh(tf.add<Tensor2D>(context, gatherRows(host, target))));
}

/** The paper's graph contrastive transformer autoencoder. */
export const gct: Architecture = {
  label: 'GCT autoencoder',
  defaults: {
    hidden: 32,
    heads: 4,
    latent: 16,
    communities: 12,
    contrastiveWeight: 0.1,
    temperature: 0.5,
    negatives: 16,
    variationalWeight: 0.2,
    communityWeight: 0.02,
  },

  shapes: ({ width, edgeWidth }, { hidden, heads, latent, communities }) => ({
    ...attentionShapes('first', width, edgeWidth, hidden, heads),
    ...attentionShapes('second', hidden, edgeWidth, latent, heads),
    ...denseShapes('spread', hidden, latent),
    ...denseShapes('community', latent, communities),
    communityProfile: [communities, hidden],
    ...denseShapes('decoder', latent, hidden),
    ...denseShapes('expected', hidden, width),
    ...denseShapes('edgeContext', edgeWidth, latent),
    edgeHost: [latent, latent],
    ...denseShapes('expectedEdges', latent, edgeWidth),
  }),

  pretraining: {
    epochs: 0,
    layers: [
      { up: 'first.own', down: 'expected' },
      { up: 'second.own', down: 'decoder' },
    ],
  },

  forward(parameters, inputs, settings, random) {
    const first = attend(parameters, 'first', inputs.features, inputs);
    const hidden = tf.elu(first.output);
    const embedding = attend(parameters, 'second', hidden, inputs).output;

    const logVariance = random && tf.sub<Tensor2D>(tf.mul(tf.tanh(dense(parameters, 'spread', hidden)), 4), 3);
    const noise =
      random && settings.variationalWeight > 0 && tf.tensor2d(random.normals(embedding.size), embedding.shape);
    const sample =
      logVariance && noise ? tf.add<Tensor2D>(embedding, tf.mul(noise, tf.exp(tf.mul(logVariance, 0.5)))) : embedding;
    // A bounded code cannot carry a value far beyond those of training through to the decoder.
    const code = tf.tanh(sample);

    const membership = tf.softmax(dense(parameters, 'community', code));
    const profile = tf.matMul(membership, parameters.communityProfile);
    const decoded = tf.relu(tf.add<Tensor2D>(dense(parameters, 'decoder', code), profile));
    const outputs = {
      expected: dense(parameters, 'expected', decoded),
      ...(inputs.batch.judgedEdgeWidth ? { expectedEdges: decodeEdges(parameters, inputs, code) } : {}),
      embedding,
      membership,
      attention: first.attention,
    };
    if (!random || !logVariance) return outputs;

    const { temperature, negatives } = settings;
    return {
      ...outputs,
      penalties: {
        contrastive: tf.mul(
          contrastiveLoss(sample, inputs, { temperature, negatives }, random),
          settings.contrastiveWeight,
        ),
        variational: tf.mul(variationalLoss(embedding, logVariance), settings.variationalWeight),
        community: tf.mul(modularityLoss(membership, inputs), settings.communityWeight),
      },
    };
  },
};
