// A model file holds numbers and text, never code.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { InputError } from '../../shared/errors.ts';
import { bytesSource, decodeColumnFile, encodeColumnFile, type FileFormat } from '../column-file.ts';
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
export async function writeNumbersFile(path: string, format: FileFormat, value: object, mode = 0o600): Promise<void> {
  const bytes = Buffer.concat([...encodeColumnFile(format, [['model', value]])]);
  if (bytes.length > MAX_BYTES) throw tooLarge('This model would be', format);
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await writeFileAtomic(path, bytes, { mode });
}

export function readNumbersFile(path: string, format: FileFormat): { stored: unknown; bytes: Buffer } {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError(`${path} is not a ${format.kind}.`);
  if (stats.size > MAX_BYTES) throw tooLarge(`${path} is`, format);
  const bytes = readFileSync(path);
  return { stored: decodeColumnFile(bytesSource(path, bytes), format).read('model'), bytes };
}

const tooLarge = (subject: string, { kind }: FileFormat): InputError =>
  new InputError(`${subject} larger than 64 MiB, the limit for a ${kind}.`);

export const writeModel = (path: string, model: Model, mode?: number): Promise<void> =>
  writeNumbersFile(path, FORMAT, { ...model, features: featureNames(model.featureSet) }, mode);

/** Checks every file but the shipped one, which a test checks, so that the default start-up needs no validator. */
export async function readModel(path = shippedModelPath()): Promise<{ model: Model; sha256: string }> {
  const { stored, bytes } = readNumbersFile(path, FORMAT);
  const model =
    path === shippedModelPath() ? (stored as Model) : (await import('./model-schema.ts')).checkModel(stored, path);
  return { model, sha256: createHash('sha256').update(bytes).digest('hex') };
}
