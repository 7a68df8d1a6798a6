import type { Command } from 'commander';
import { registerAnalyze } from './analyze.ts';
import { registerInspect } from './inspect.ts';
import { registerReport } from './report.ts';
import { registerAdvise } from './advise.ts';
import { registerCompare } from './compare.ts';
import { registerCase } from './case.ts';
import { registerEvaluate } from './evaluate.ts';
import { registerModel } from './model.ts';
import { registerSafelist } from './safelist.ts';
import { registerSettings } from './settings.ts';
import { registerSummarize } from './summarize.ts';
import { registerWatch } from './watch.ts';

/** In the order of `gct --help`. A command's action imports its job, so that start-up loads none of them. */
export const commands: ((program: Command) => void)[] = [
  registerAnalyze,
  registerSummarize,
  registerWatch,
  registerInspect,
  registerCompare,
  registerReport,
  registerAdvise,
  registerCase,
  registerModel,
  registerEvaluate,
  registerSafelist,
  registerSettings,
];
