import type { Command } from 'commander';
import { registerInspect } from './inspect.ts';

/** In the order of `gct --help`. A command's action imports its job, so that start-up loads none of them. */
export const commands: ((program: Command) => void)[] = [
  // one line a command
  registerInspect,
];
