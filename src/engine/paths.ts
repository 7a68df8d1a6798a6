import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import manifest from '../../package.json' with { type: 'json' };

export const productVersion: string = manifest.version;

/** Where all that the product stores lies, for the app and the CLI alike. `--data-dir` sets GCT_DATA_DIR. */
export function dataPath(...parts: string[]): string {
  return resolve(process.env.GCT_DATA_DIR || envPaths('gct-workbench', { suffix: '' }).data, ...parts);
}

/** The data folder, or a folder inside it, created for its owner alone if it is missing. */
export function dataFolder(...parts: string[]): string {
  const folder = dataPath(...parts);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A file shipped in resources/. */
export function resourcePath(...parts: string[]): string {
  // Like this file, every built one lies two folders below the root. The packaged app keeps resources/ unpacked.
  const root = fileURLToPath(new URL('../..', import.meta.url)).replace(/app\.asar(?=.$)/, 'app.asar.unpacked');
  return join(root, 'resources', ...parts);
}

export const samplePath = (): string => resourcePath('sample', 'smart-building.pcap.gz');
