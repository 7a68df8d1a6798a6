import { z } from 'zod';
import { ruleSchema, type SafelistRule } from '../../shared/safelist-schema.ts';
import { formatSchema, readJsonFile } from './json-file.ts';
import { safelistPath } from './preferences.ts';

const fileSchema = z.strictObject({ format: formatSchema, rules: z.array(ruleSchema).max(10_000).default([]) });

export const readSafelist = (): SafelistRule[] => readJsonFile(safelistPath(), fileSchema).rules;
