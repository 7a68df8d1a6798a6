// JSON files that people may edit by hand: comments and trailing commas are allowed, and errors name their line.
import { existsSync, readFileSync, statSync } from 'node:fs';
import * as jsonc from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { InputError } from '../../shared/errors.ts';
import { dataFolder } from '../paths.ts';
import { validated } from '../validate.ts';

const FORMAT = 1;
const MAX_BYTES = 32 * 2 ** 20;

export const formatSchema = z.int().max(FORMAT, 'the file is from a newer release; update GCT Workbench').optional();

export function readJsonFile<Value>(path: string, schema: z.ZodType<Value>): Value {
  const text = readText(path);
  const at = (offset: number): string => `${path}, line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const errors: jsonc.ParseError[] = [];
  const tree = jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length) {
    const cause = jsonc.printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw new InputError(`${at(errors[0].offset)}: not valid JSON (${cause.toLowerCase()})`);
  }
  if (!tree) return schema.parse({});
  const repeated = repeatedKey(tree);
  if (repeated) throw new InputError(`${at(repeated.offset)}: "${repeated.value}" is given twice`);
  return validated(schema, jsonc.getNodeValue(tree), (keys) => {
    const node = jsonc.findNodeAtLocation(tree, keys as jsonc.JSONPath);
    return node ? at(node.offset) : path;
  });
}

/** Replaces top-level values, and leaves the rest of the file as its user wrote it. */
export function updateJsonFile(path: string, values: object): void {
  let text = readText(path);
  for (const [key, value] of Object.entries({ format: FORMAT, ...values })) {
    const edits = jsonc.modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } });
    text = jsonc.applyEdits(text, edits);
  }
  dataFolder();
  writeFileAtomic.sync(path, `${text.trimEnd()}\n`, { mode: 0o600 });
}

function readText(path: string): string {
  if (!existsSync(path)) return '';
  if (statSync(path).size > MAX_BYTES) throw new InputError(`${path} is larger than 32 MiB, the limit for this file.`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

function repeatedKey({ type, children = [] }: jsonc.Node): jsonc.Node | undefined {
  const seen = new Set<string>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    if (key) seen.add(key.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
}
