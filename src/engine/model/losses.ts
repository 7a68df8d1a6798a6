import type { Scalar, Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from './backend.ts';
import type { Inputs } from './contract.ts';
import { edgeDots } from './edge-ops.ts';
import { gatherRows, indexColumn, sumRows } from './layers.ts';
import type { Random } from './random.ts';

const rowDots = (a: Tensor2D, b: Tensor2D): Tensor2D => tf.matMul(tf.mul(a, b), tf.ones([a.shape[1], 1]));

/**
 * Algorithm 1's InfoNCE, as a mean over nodes: a node's neighbours are its positives. In place of all other nodes,
 * its negatives are a fresh sample.
 */
export function contrastiveLoss(
  embedding: Tensor2D,
  { batch, target }: Inputs,
  { temperature, negatives }: { temperature: number; negatives: number },
  random: Random,
): Scalar {
  const unit = tf.mul<Tensor2D>(embedding, tf.rsqrt(tf.add(rowDots(embedding, embedding), 1e-6)));
  const likeness = (dots: Tensor2D): Tensor2D => tf.exp(tf.mul<Tensor2D>(dots, 1 / temperature));
  const near = sumRows(likeness(edgeDots(unit, unit, batch)), target, batch.nodes);
  const sample = indexColumn(Int32Array.from({ length: negatives }, () => random.below(batch.nodes)));
  const far = tf.sum(likeness(tf.matMul(unit, gatherRows(unit, sample), false, true)), 1, true);
  return tf.mean(tf.log(tf.add(tf.div(far, near), 1)));
}

/** The Kullback-Leibler divergence from a standard normal, as a mean over nodes and latent dimensions. */
export function variationalLoss(mean: Tensor2D, logVariance: Tensor2D): Scalar {
  return tf.mul(tf.mean(tf.sub(tf.add(tf.square(mean), tf.exp(logVariance)), tf.add(logVariance, 1))), 0.5);
}

/** Minus the modularity of soft memberships: low when neighbours agree and no community takes everyone. */
export function modularityLoss(membership: Tensor2D, { batch, target }: Inputs): Scalar {
  const atTargets = gatherRows(membership, target);
  const agreement = tf.mean(edgeDots(membership, membership, batch));
  return tf.sub(tf.sum(tf.square(tf.mean(atTargets, 0))), agreement);
}
