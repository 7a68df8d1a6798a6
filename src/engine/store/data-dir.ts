import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** The folder for all that the product stores. Nothing is created here. */
export function resolveDataDir(chosen?: string): string {
  return resolve(chosen || process.env.GCT_DATA_DIR || envPaths('gct-workbench', { suffix: '' }).data);
}
