import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { controlLoadSchema } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import { validated } from '../validate.ts';
import { ARCHITECTURES } from './architectures/index.ts';
import { featureNames } from './model-file.ts';
import type { Model } from './model.ts';

/** Scoring takes memory in step with the widest layer. */
const WIDEST_LAYER = 256;
/** Far beyond any trained value, and small enough that no score overflows. */
const LARGEST_NUMBER = 1e4;

const text = z.string().max(4000);
const numbers = (least: number, most: number): z.ZodType<Float32Array> =>
  z
    .instanceof(Float32Array)
    .refine(
      (values) => values.every((value) => value >= least && value <= most),
      'holds a number that is not finite, or out of range',
    );
export const weightsSchema = z.record(text, numbers(-LARGEST_NUMBER, LARGEST_NUMBER));
const columnScaler = z.object({ offset: numbers(-1e15, 1e15), scale: numbers(1e-9, 1e15) });

const schema = z.object({
  name: z.string().min(1).max(100),
  featureSet: z.enum(Object.keys(FEATURE_SETS) as FeatureSetName[]),
  features: z.object({ nodes: z.array(text), edges: z.array(text) }),
  network: z.object({
    architecture: z.enum(Object.keys(ARCHITECTURES)),
    settings: z.record(text, z.number().min(0).max(WIDEST_LAYER)),
    weights: weightsSchema,
  }),
  scaler: z.object({ nodes: columnScaler, edges: columnScaler }),
  threshold: z.number().nonnegative(),
  card: z.object({
    created: z.iso.datetime(),
    seed: z.int(),
    epochs: z.int().nonnegative(),
    basedOn: text.nullable(),
    hosts: z.int().nonnegative(),
    views: z.int().nonnegative(),
    data: z.array(z.object({ name: text, sha256: text.nullable(), credit: text.nullable(), licence: text.nullable() })),
    notes: z.array(text),
    federation: z
      .object({ round: z.int().nonnegative(), origin: text.nullable(), leastThreshold: z.number().nonnegative() })
      .optional(),
  }),
  site: z
    .object({
      devices: z.array(z.object({ macs: z.array(text), addresses: z.array(text) })),
      conversations: z.array(text),
      commands: z.array(text),
      loads: z.record(text, controlLoadSchema).default({}),
    })
    .nullable(),
});

export function checkModel(stored: unknown, path: string): Model {
  const refusal = `${path} is not a usable model`;
  const { features, ...model } = validated(schema, stored, () => refusal);
  if (!isDeepStrictEqual(features, featureNames(model.featureSet))) {
    throw new InputError(`${refusal}: it was trained on features that this release does not measure.`);
  }
  for (const part of ['nodes', 'edges'] as const) {
    const { offset, scale } = model.scaler[part];
    if (offset.length !== features[part].length || scale.length !== offset.length) {
      throw new InputError(`${refusal}: its scaler does not fit its features.`);
    }
  }
  const { architecture, settings, weights } = model.network;
  const { defaults, shapes } = ARCHITECTURES[architecture];
  const missing = Object.keys(defaults).find((name) => !Object.hasOwn(settings, name));
  if (missing) throw new InputError(`${refusal}: the setting "${missing}" is missing.`);
  for (const [name, shape] of Object.entries(
    shapes({ width: features.nodes.length, edgeWidth: features.edges.length }, settings),
  )) {
    if (!shape.every((size) => Number.isInteger(size) && size > 0) || weights[name]?.length !== shape[0] * shape[1]) {
      throw new InputError(`${refusal}: the weights "${name}" do not fit its settings.`);
    }
  }
  return model;
}
