import { z } from 'zod';
import { InputError } from '../../shared/errors.ts';
import { ruleSchema, type SafelistRule } from '../../shared/safelist-schema.ts';
import { formatSchema, readJsonFile, updateJsonFile } from './json-file.ts';
import { safelistPath } from './preferences.ts';

const MAX_RULES = 10_000;

const fileSchema = z.strictObject({ format: formatSchema, rules: z.array(ruleSchema).max(MAX_RULES).default([]) });

export const readSafelist = (): SafelistRule[] => readJsonFile(safelistPath(), fileSchema).rules;

export function writeSafelist(rules: SafelistRule[]): void {
  if (rules.length > MAX_RULES)
    throw new InputError(`The safelist holds up to ${MAX_RULES} rules. Use ranges instead.`);
  updateJsonFile(safelistPath(), { rules });
}
