import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import envPaths from 'env-paths';

/** Its message says what is missing and how to get it. */
export class SetupError extends Error {}

export const isRoot = process.getuid?.() === 0;
export const cacheFolder = envPaths('gct-workbench', { suffix: '' }).cache;

export function onPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** Runs a program quietly and returns its output. */
export function capture(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { status, error, stdout, stderr } = spawnSync(program, args, { maxBuffer: 2 ** 28, ...options });
  if (status === 0) return String(stdout);
  const cause = error?.message ?? String(stderr).trim().split('\n').slice(-8).join('\n');
  throw new SetupError(`"${[program, ...args].join(' ')}" failed:\n${cause}`);
}

/** Whether a package's own installer, which downloads from its maker's site, succeeds. */
export function installerSucceeds(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: 'ignore', timeout: 10 * 60_000 }).status === 0;
}

let aptListsFresh = false;

export function refreshAptLists(): void {
  if (isRoot && !aptListsFresh) capture('apt-get', ['update', '-qq']);
  aptListsFresh = true;
}

/** Installs Debian packages as root. Anyone else is told the command. */
export function installSystemPackages(purpose: string, packages: string[]): void {
  if (!isRoot || !onPath('apt-get')) {
    throw new SetupError(`${purpose}. On Debian or Ubuntu: sudo apt-get install ${packages.join(' ')}`);
  }
  console.error(`${purpose}: installing ${packages.join(', ')}...`);
  refreshAptLists();
  capture('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** Installs those of the programs that are missing. Each has a Debian package of its name. */
export function requirePrograms(purpose: string, ...programs: string[]): void {
  const missing = programs.filter((program) => !onPath(program));
  if (missing.length === 0) return;
  installSystemPackages(
    `${purpose} needs ${missing.join(' and ')}`,
    missing.map((name) => name.toLowerCase()),
  );
}

export function requireCondaForge(what: string): void {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError(`${what} could not be downloaded, and the route through conda-forge is for Linux x64 only.`);
  }
  if (!onPath('micromamba')) {
    throw new SetupError(
      `${what} could not be downloaded, and the route through conda-forge needs micromamba on PATH.`,
    );
  }
}

/** A folder in the user's cache, filled once. An interrupted fill leaves nothing that looks complete. */
export function cached(name: string, fill: (folder: string, scratch: string) => void): string {
  const target = join(cacheFolder, name);
  if (existsSync(target)) return target;
  mkdirSync(cacheFolder, { recursive: true });
  const scratch = mkdtempSync(`${target}.partial-`);
  try {
    const folder = join(scratch, name);
    fill(folder, scratch);
    if (!existsSync(target)) renameSync(folder, target);
    return target;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
