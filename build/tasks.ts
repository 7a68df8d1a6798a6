// What the npm scripts do, once run.js has installed the packages.
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { provideElectron } from './setup/electron.ts';
import { isRoot, requirePrograms, SetupError } from './setup/system.ts';
import { provideTensorFlow } from './setup/tensorflow.ts';

const [task, ...args] = process.argv.slice(2);
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const node = process.execPath;
const tools = {
  electronVite: 'node_modules/electron-vite/bin/electron-vite.js',
  playwright: 'node_modules/@playwright/test/cli.js',
  vitest: 'node_modules/vitest/vitest.mjs',
};

function run([program, ...rest]: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(program, rest, { stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Provides a runtime that the product can do without. GCT_REQUIRE_RUNTIMES=1, as in CI, insists on it. */
function provideIfPossible(provide: () => unknown, consequence: string): void {
  try {
    provide();
  } catch (error) {
    if (!(error instanceof SetupError) || process.env.GCT_REQUIRE_RUNTIMES) throw error;
    console.error(`${error.message}\n${consequence}`);
  }
}

function build(): void {
  run([node, tools.electronVite, 'build', '--logLevel', 'warn'], { stdio: ['ignore', 2, 2] });
}

function prepareEngine(): void {
  provideIfPossible(provideTensorFlow, 'The model will run on the slower WebAssembly backend.');
  build();
}

/** Runs a script that drives the app, under Xvfb where there is no display. */
function driveApp(script: string, options: string[]): void {
  provideElectron();
  const command = [node, script, ...options];
  if (hasDisplay) return run(command);
  requirePrograms('Running the app without a display', 'Xvfb', 'xauth');
  run(['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command]);
}

const tasks: Record<string, () => void | Promise<void>> = {
  build,
  setup() {
    prepareEngine();
    provideIfPossible(provideElectron, 'The command line works without Electron; the app does not.');
    console.error('Ready. "npm start" opens the app, and "node out/cli/gct.js --help" is the command line.');
  },
  start() {
    prepareEngine();
    // npm runs scripts in the project's root, but the user's file names are relative to where they stand.
    const fromUser = { cwd: process.env.INIT_CWD };
    // Chromium refuses to start its sandbox as root.
    if (hasDisplay)
      return run([provideElectron(), resolve('.'), ...(isRoot ? ['--no-sandbox'] : []), ...args], fromUser);
    const what = args.length > 0 ? 'your capture' : 'the sample capture';
    console.log(`There is no display, so the window cannot open. This is "gct analyze" on ${what}:\n`);
    const sample = globSync('resources/sample/*.pcap*').map((path) => resolve(path));
    run([node, resolve('out/cli/gct.js'), 'analyze', ...(args.length > 0 ? args : sample)], fromUser);
  },
  dev() {
    if (!hasDisplay) throw new SetupError('There is no display, and "npm run dev" opens a window.');
    prepareEngine();
    process.env.ELECTRON_EXEC_PATH = provideElectron();
    run([node, tools.electronVite, 'dev', '--watch', ...(isRoot ? ['--noSandbox'] : []), ...args]);
  },
  test() {
    prepareEngine();
    run([node, tools.vitest, 'run']);
    driveApp(tools.playwright, ['test']);
  },
  async package() {
    prepareEngine();
    provideElectron();
    const { packageApp } = await import('./package/index.ts');
    await packageApp();
  },
  e2e() {
    prepareEngine();
    driveApp(tools.playwright, ['test', ...args]);
  },
  screenshots() {
    requirePrograms('Making the screenshots', 'pngquant');
    prepareEngine();
    driveApp('bench/screenshots.ts', args);
  },
  bench() {
    prepareEngine();
    run([node, 'bench/speed/index.ts', ...args]);
  },
  'bench-app'() {
    prepareEngine();
    driveApp('bench/app.ts', args);
  },
};

try {
  await tasks[task]();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
