import { statSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../../shared/errors.ts';
import { readJsonFile } from '../store/json-file.ts';

/** A JSON file that, unlike a settings file, has to be there and to hold something. */
export function readGivenFile<Value>(path: string, schema: z.ZodType<Value>): Value {
  if (!statSync(path).isFile()) throw new InputError(`${path} is a folder or a device. Give the JSON file itself.`);
  try {
    return readJsonFile(path, schema);
  } catch (error) {
    // Only an empty file has no line to blame.
    throw error instanceof z.ZodError ? new InputError(`${path} is empty.`) : error;
  }
}
