import { z } from 'zod';
import { InputError } from '../shared/errors.ts';

/** `locate` words the place of the first problem, given its path of keys. */
export function validated<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  locate: (path: PropertyKey[]) => string,
): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
  throw new InputError([locate(path), z.core.toDotPath(issue.path), issue.message].filter(Boolean).join(': '));
}
