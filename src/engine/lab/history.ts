// Finished evaluations, a JSON file each in the data folder, with the splits that they used.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../shared/errors.ts';
import type { Evaluation } from '../../shared/lab.ts';
import { dataFolder, dataPath } from '../paths.ts';

const FOLDER = 'evaluations';
const FORMAT = 1;

/** Gives its path. */
export async function saveEvaluation(evaluation: Evaluation): Promise<string> {
  const path = join(dataFolder(FOLDER), `${evaluation.created.replaceAll(':', '-')}.json`);
  await writeFileAtomic(path, JSON.stringify({ format: FORMAT, ...evaluation }), { mode: 0o600 });
  return path;
}

/** Newest first. */
export function evaluationFiles(): string[] {
  const files = existsSync(dataPath(FOLDER)) ? readdirSync(dataPath(FOLDER)) : [];
  return files
    .filter((file) => /^\d{4}-[\d-]+T[\d.-]+Z\.json$/.test(file))
    .sort()
    .reverse();
}

function pathOf(file: string): string {
  if (!evaluationFiles().includes(file)) throw new InputError('That evaluation is no longer there.');
  return dataPath(FOLDER, file);
}

export function readEvaluation(file: string): Evaluation {
  const text = readFileSync(pathOf(file), 'utf8');
  let stored: Evaluation & { format: number };
  try {
    stored = JSON.parse(text);
  } catch {
    throw new InputError(`The evaluation ${file} is damaged. Delete it, and evaluate again.`);
  }
  if (stored.format !== FORMAT) throw new InputError(`The evaluation ${file} is from a newer release.`);
  return stored;
}

export const deleteEvaluation = (file: string): void => rmSync(pathOf(file));
