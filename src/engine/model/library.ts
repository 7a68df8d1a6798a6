// The models in the data folder, a file each, known by name.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { InputError } from '../../shared/errors.ts';
import { dataFolder, dataPath } from '../paths.ts';
import { MODEL_EXTENSION, shippedModelPath, writeModel } from './model-file.ts';
import type { Model } from './model.ts';

export const SHIPPED_NAME = 'default';
const FOLDER = 'models';
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,49}$/u;

const pathOf = (name: string): string => dataPath(FOLDER, name + MODEL_EXTENSION);

/** The shipped model first. */
export function modelNames(): string[] {
  const files = existsSync(dataPath(FOLDER)) ? readdirSync(dataPath(FOLDER)) : [];
  const names = files.filter((file) => file.endsWith(MODEL_EXTENSION)).map((file) => basename(file, MODEL_EXTENSION));
  return [SHIPPED_NAME, ...names.filter((name) => NAME.test(name) && name !== SHIPPED_NAME).sort()];
}

/** The file of a model, given its name or absolute path as the setting `activeModel` has it. Null is the shipped one. */
export function resolveModel(nameOrPath: string | null): string {
  if (nameOrPath === null || nameOrPath === SHIPPED_NAME) return shippedModelPath();
  if (isAbsolute(nameOrPath)) return nameOrPath;
  const names = modelNames();
  if (names.includes(nameOrPath)) return pathOf(nameOrPath);
  throw new InputError(
    `There is no model "${nameOrPath}". The models are: ${names.join(', ')}. Choose one with "gct model use".`,
  );
}

/** Throws unless a new model can take the name. Names that differ only in case are one file on some systems. */
export function checkNewName(name: string, replace = false): void {
  if (!NAME.test(name)) {
    throw new InputError(
      `"${name}" cannot name a model. Use up to 50 letters, digits, spaces, dots, dashes and underscores.`,
    );
  }
  const taken = modelNames().find((other) => other.toLowerCase() === name.toLowerCase());
  if (taken === SHIPPED_NAME) throw new InputError(`"${SHIPPED_NAME}" is the shipped model's name. Choose another.`);
  if (taken && !(replace && taken === name))
    throw new InputError(`There is already a model "${taken}". Choose another name, or replace it.`);
}

export async function saveModel(model: Model, replace = false): Promise<void> {
  checkNewName(model.name, replace);
  dataFolder(FOLDER);
  await writeModel(pathOf(model.name), model);
}

export function removeModel(name: string): void {
  if (name === SHIPPED_NAME) throw new InputError('The shipped model cannot be deleted.');
  if (!modelNames().includes(name)) throw new InputError(`There is no model "${name}".`);
  rmSync(pathOf(name));
}
