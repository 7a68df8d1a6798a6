// Temporary files lie in the data folder: there they are private, and the next launch finds what a crash left.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { dataFolder, dataPath } from '../../engine/paths.ts';

export function createScratch(): string {
  const name = randomUUID();
  try {
    return dataFolder('tmp', name);
  } catch {
    // On a full disk the process can still read cases, and whatever writes will say why it cannot.
    return dataPath('tmp', name);
  }
}

/** Without a folder, removes them all. */
export function removeScratch(folder = dataPath('tmp')): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
