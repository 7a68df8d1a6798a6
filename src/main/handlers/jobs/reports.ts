import type { reportChannels } from '../../../shared/ipc/reports.ts';
import type { Handlers } from '../types.ts';

export const reportJobs: Handlers<typeof reportChannels, 'job'> = {
  async 'reports.save'({ caseId, analysisId, file, ...options }, context) {
    const { exportReport, subjectOfCase } = await import('../../../engine/jobs/export.ts');
    // The save dialog has already asked before an existing file is replaced.
    return exportReport(await subjectOfCase(caseId, analysisId), options, { path: file, overwrite: true }, context);
  },
};
