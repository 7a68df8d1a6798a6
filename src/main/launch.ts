import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { app } from 'electron';
import { dataPath } from '../engine/paths.ts';

export interface Launch {
  files: string[];
  dataDir?: string;
}

/** `[--data-dir DIR] [FILE...]`, among Chromium's own switches. */
export function readLaunch(): Launch {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { 'data-dir': { type: 'string' } },
    strict: false,
  });
  // Run from a checkout, Electron's first argument is the app itself. File managers may pass URLs.
  const files = positionals
    .slice(process.defaultApp ? 1 : 0)
    .map((file) => (file.startsWith('file://') ? fileURLToPath(file) : resolve(file)));
  const dataDir = values['data-dir'];
  return { files, dataDir: typeof dataDir === 'string' ? resolve(dataDir) : undefined };
}

/** Starts again on the current data folder, without opening this launch's files a second time. */
export function relaunch(): void {
  const self = process.defaultApp ? [app.getAppPath()] : [];
  const sandbox = app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : [];
  app.relaunch({ args: [...self, ...sandbox, `--data-dir=${dataPath()}`] });
  app.quit();
}
