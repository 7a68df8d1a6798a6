import { join } from 'node:path';
import { writeScenario } from '../../bench/generator/scenario.ts';

/** A home network with a port scan in it. */
export function smallCapture(folder: string, name: string, seed = 1): string {
  const path = join(folder, name);
  writeScenario(path, { site: 'home', seed, attacks: ['syn-scan'] });
  return path;
}
