import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError } from '../../../shared/errors.ts';
import { validated } from '../../validate.ts';
import { featureNames, readNumbersFile, writeNumbersFile } from '../model-file.ts';
import { weightsSchema } from '../model-schema.ts';
import { SCORE_STEPS, type Survey, type Update } from './update.ts';

const FORMAT = { kind: 'site update', version: 1 };
const MOST_VIEWS = 1e9;

const names = featureNames('behaviour');
const count = z.int().min(1).max(MOST_VIEWS);
const contribution = { site: z.string().min(1).max(100), hosts: count, views: count };

function momentsSchema(width: number): z.ZodType<Survey['moments']['nodes']> {
  const column = z
    .instanceof(Float64Array)
    .refine((values) => values.length === width, 'does not fit the features')
    .refine((values) => values.every((value) => Math.abs(value) < 1e15), 'holds a number that is not finite');
  return z.object({ rows: count, sums: column, squares: column, least: column, most: column });
}

const schema = z.discriminatedUnion('kind', [
  z
    .object({
      kind: z.literal('update'),
      ...contribution,
      base: z.object({ name: z.string().max(100), fingerprint: z.string().max(100) }),
      epochs: z.int().min(0).max(1e6),
      weights: weightsSchema,
      scoreCounts: z.instanceof(Uint32Array).refine((counts) => counts.length === SCORE_STEPS, 'has the wrong length'),
    })
    .refine(
      ({ hosts, scoreCounts }) => scoreCounts.reduce((sum, each) => sum + each, 0) === hosts,
      'its counts of hosts and of scores disagree',
    ),
  z.object({
    kind: z.literal('survey'),
    ...contribution,
    features: z.unknown().refine((each) => isDeepStrictEqual(each, names), 'this release measures other features'),
    moments: z.object({ nodes: momentsSchema(names.nodes.length), edges: momentsSchema(names.edges.length) }),
  }),
]);

export function checkSiteName(site: string): void {
  if (!site.trim() || !contribution.site.safeParse(site).success)
    throw new InputError('Give the site a name of 1 to 100 characters.');
}

export const writeUpdate = (path: string, update: Update | Survey): Promise<void> =>
  writeNumbersFile(path, FORMAT, update.kind === 'survey' ? { ...update, features: names } : update);

export const readUpdate = (path: string): Update | Survey =>
  validated(schema, readNumbersFile(path, FORMAT).stored, () => `${path} is not a usable update`);
