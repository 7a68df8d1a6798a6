// Finished evaluations, a JSON file each in the data folder, known by when they were made.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { ATTACK_TYPES } from '../../shared/attack-types.ts';
import { METRICS, STUDIES, type Evaluation, type Metrics } from '../../shared/lab.ts';
import { dataFolder, dataPath } from '../paths.ts';
import { formatSchema } from '../store/json-file.ts';
import { readGivenFile } from './given-file.ts';

const FOLDER = 'evaluations';
const FILE = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)\.json$/;

const [text, number] = [z.string(), z.number()];
const metrics = z.object(
  Object.fromEntries(METRICS.map((name) => [name, number])) as Record<keyof Metrics, z.ZodNumber>,
);
const point = z.object({
  label: text,
  score: number,
  attack: z.enum(ATTACK_TYPES).nullable(),
  position: z.tuple([number, number]).nullable(),
});
const result = metrics.extend({
  name: text,
  label: text,
  spread: metrics,
  roc: number.array(),
  precisionRecall: number.array(),
  picture: z.object({ threshold: number, hosts: point.array() }),
});
const schema = z.object({
  format: formatSchema,
  created: text,
  source: text,
  backend: text,
  options: z.object({
    seeds: number,
    epochs: number,
    architectures: text.array(),
    percentile: number,
    splitBy: z.enum(['capture', 'network']),
    prune: z.boolean(),
    features: z.enum(['behaviour', 'paper']),
    studies: z.enum(STUDIES).array(),
  }),
  verdict: text,
  warnings: text.array(),
  models: result.array().min(1),
  baselines: result.array(),
  tables: z.object({ id: text, title: text, note: text, header: text.array(), rows: text.array().array() }).array(),
  splits: z.object({ seed: number, training: text.array(), validation: text.array(), test: text.array() }).array(),
});

const pathOf = (created: string): string => dataPath(FOLDER, `${created.replaceAll(':', '-')}.json`);

/** Gives its path. */
export async function saveEvaluation(evaluation: Evaluation): Promise<string> {
  dataFolder(FOLDER);
  await writeFileAtomic(pathOf(evaluation.created), JSON.stringify({ format: 1, ...evaluation }), { mode: 0o600 });
  return pathOf(evaluation.created);
}

/** Newest first. */
export function listEvaluations(): string[] {
  const files = existsSync(dataPath(FOLDER)) ? readdirSync(dataPath(FOLDER)) : [];
  return files
    .flatMap((file) => FILE.exec(file)?.slice(1).join(':') ?? [])
    .sort()
    .reverse();
}

export const readEvaluation = (created: string): Evaluation => readGivenFile(pathOf(created), schema);

export const deleteEvaluation = (created: string): void => rmSync(pathOf(created));
