// A model file holds numbers and text, never code.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { InputError } from '../../shared/errors.ts';
import { bytesSource, decodeColumnFile, encodeColumnFile } from '../column-file.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import { resourcePath } from '../paths.ts';
import type { Model } from './model.ts';

export const MODEL_EXTENSION = '.gctmodel';
const FORMAT = { kind: 'model file', version: 1 };
const MAX_BYTES = 64 * 2 ** 20;

export const shippedModelPath = (): string => resourcePath('model', `default${MODEL_EXTENSION}`);

/** Stored with a model, so that one made for other features is refused and not misread. */
export function featureNames(featureSet: FeatureSetName): { nodes: string[]; edges: string[] } {
  const { features, edgeFeatures } = FEATURE_SETS[featureSet];
  return { nodes: features.map(({ name }) => name), edges: edgeFeatures.map(({ name }) => name) };
}

/** By default for its owner alone, since a baseline describes a network. A failed write leaves any earlier file whole. */
export async function writeModel(path: string, model: Model, mode = 0o600): Promise<void> {
  const bytes = Buffer.concat([
    ...encodeColumnFile(FORMAT, [['model', { ...model, features: featureNames(model.featureSet) }]]),
  ]);
  if (bytes.length > MAX_BYTES)
    throw new InputError('This model would be larger than 64 MiB, the limit for a model file.');
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await writeFileAtomic(path, bytes, { mode });
}

/** Checks every file but the shipped one, which a test checks, so that the default start-up needs no validator. */
export async function readModel(path = shippedModelPath()): Promise<{ model: Model; sha256: string }> {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError(`${path} is not a model file.`);
  if (stats.size > MAX_BYTES) throw new InputError(`${path} is larger than 64 MiB, the limit for a model file.`);
  const bytes = readFileSync(path);
  const stored = decodeColumnFile(bytesSource(path, bytes), FORMAT).read('model');
  const model =
    path === shippedModelPath() ? (stored as Model) : (await import('./model-schema.ts')).checkModel(stored, path);
  return { model, sha256: createHash('sha256').update(bytes).digest('hex') };
}
