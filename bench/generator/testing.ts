import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

export const hasTshark = spawnSync('tshark', ['--version']).status === 0;

export const tshark = (path: string, ...options: string[]): string =>
  execFileSync('tshark', ['-n', '-r', path, ...options], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'pipe'],
  });

/** How many frames each display filter selects, in one pass. */
export function countFrames(path: string, filters: string[]): number[] {
  const statistics = filters.flatMap((filter) => ['-z', `io,phs,${filter}`]);
  const tables = tshark(path, '-q', ...statistics)
    .split('Filter: ')
    .slice(1);
  return filters.map((filter) =>
    Number(/frames:(\d+)/.exec(tables.find((table) => table.startsWith(`${filter}\n`))!)?.[1] ?? 0),
  );
}

/** Returns a function that names files in a folder, which goes when the tests end. */
export function scratchFiles(): (name: string) => string {
  const folder = mkdtempSync(join(tmpdir(), 'gct-generated-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name) => join(folder, name);
}
