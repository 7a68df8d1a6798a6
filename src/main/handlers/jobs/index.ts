// The next job's process is started ahead of time. What these files import statically is loaded while it waits, so
// the analysis is imported that way, and rarer jobs with `await import()`.
import type { Channels } from '../../../shared/ipc/index.ts';
import type { Handlers } from '../types.ts';
import { analysisJobs } from './analysis.ts';
import { caseJobs } from './cases.ts';
import { modelJobs } from './models.ts';
import { followingJobs } from './following.ts';
import { reportJobs } from './reports.ts';
import { exploreJobs } from './explore.ts';

export const jobHandlers: Handlers<Channels, 'job'> = {
  ...analysisJobs,
  ...exploreJobs,
  ...caseJobs,
  ...followingJobs,
  ...modelJobs,
  ...reportJobs,
};
