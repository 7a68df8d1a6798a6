// Training one model over several sites, whose captures never leave them.
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import { explainFailure } from '../failure.ts';
import { mergeSurveys, mergeUpdates, mismatchOf } from '../model/federation/merge.ts';
import { checkSiteName, readUpdate, writeUpdate } from '../model/federation/update-file.ts';
import { ROUND_EPOCHS, surveyOf, updateOf, type Survey, type Update } from '../model/federation/update.ts';
import { checkNewName, resolveModel, saveModel } from '../model/library.ts';
import { readModel } from '../model/model-file.ts';
import type { Model } from '../model/model.ts';
import { readSettings } from '../store/settings-file.ts';
import { readLessons } from './lessons.ts';

export interface UpdateRequest {
  site: string;
  /** Each file or folder is one capture. */
  captures: string[];
  output: string;
  /** The model to go on from, by default the active one. Null writes a survey, to start a federation from nothing. */
  from?: string | null;
  seed?: number;
  epochs?: number;
  learningRate?: number;
}

export interface MergeRequest {
  name: string;
  files: string[];
  /** The model that the sites went on from, by default the active one. */
  from?: string;
  /** For the weights of a federation that starts from nothing. */
  seed?: number;
  replace?: boolean;
}

const modelNamed = async (name: string | undefined): Promise<Model> =>
  (await readModel(resolveModel(name ?? readSettings().activeModel))).model;

/** A site's part in a round. Nothing is written if it fails or is cancelled. */
export async function exportUpdate(
  { site, captures: paths, output, from, seed, epochs = ROUND_EPOCHS, learningRate }: UpdateRequest,
  context: JobContext = {},
): Promise<{ update: Update | Survey; warnings: string[] }> {
  checkSiteName(site);
  const { signal, onProgress } = context;
  const base = from === null ? undefined : await modelNamed(from);
  const { captures, warnings } = await readLessons(paths, { featureSet: base?.featureSet ?? 'behaviour' }, context);
  const update = base
    ? await updateOf(site, base, captures, {
        ...{ seed, epochs, learningRate, signal },
        onEpoch: ({ epoch }) => onProgress?.({ stage: 'Training', done: epoch, total: epochs, unit: 'epochs' }),
      })
    : surveyOf(site, captures);
  signal?.throwIfAborted();
  await writeUpdate(output, update);
  return { update, warnings };
}

/** Merges a round into a model in the library. One bad file stops it, and every bad file is named. */
export async function mergeRound({ name, files, from, seed = 1, replace }: MergeRequest): Promise<Model> {
  checkNewName(name, replace);
  const refusals: string[] = [];
  const parts = new Map<string, { file: string; part: Update | Survey }>();
  for (const file of files) {
    try {
      const part = readUpdate(file);
      const twin = parts.get(part.site);
      if (twin) refusals.push(`${file} is from the site "${part.site}", as is ${twin.file}.`);
      else parts.set(part.site, { file, part });
    } catch (error) {
      refusals.push(explainFailure(error).message);
    }
  }
  // In order of site, so that the order of the files does not change the sums.
  const sorted = [...parts.keys()].sort().map((site) => parts.get(site)!);
  const updates = sorted.map(({ part }) => part).filter((part) => part.kind === 'update');
  const surveys = sorted.map(({ part }) => part).filter((part) => part.kind === 'survey');
  const base = updates.length > 0 ? await modelNamed(from) : undefined;
  for (const { file, part } of sorted) {
    const problem = base && (part.kind === 'survey' ? 'it is a survey, among updates' : mismatchOf(part, base));
    if (problem) refusals.push(`${file}, from the site "${part.site}": ${problem}.`);
  }
  if (refusals.length > 0)
    throw new InputError(
      `Nothing was merged: ${plural(refusals.length, 'file was', 'files were')} refused. ${refusals.join(' ')}`,
    );
  const model = base ? mergeUpdates(name, base, updates) : mergeSurveys(name, surveys, seed);
  await saveModel(model, replace);
  return model;
}
