import { text } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { keptResult, openResult } from '../../../engine/jobs/explore.ts';
import type { reportChannels } from '../../../shared/ipc/reports.ts';
import type { Handlers } from '../types.ts';

export const reportHandlers: Handlers<typeof reportChannels, 'engine'> = {
  async 'reports.preview'({ caseId, analysisId, ...options }) {
    const { subjectOfCase } = await import('../../../engine/jobs/export.ts');
    const { previewReport } = await import('../../../engine/jobs/preview-report.ts');
    return previewReport(await subjectOfCase(caseId, analysisId, keptResult), options);
  },
  async 'reports.copy'({ caseId, analysisId, ...options }) {
    const { exportReport, subjectOfCase } = await import('../../../engine/jobs/export.ts');
    let copied = '';
    await exportReport(
      await subjectOfCase(caseId, analysisId),
      options,
      {
        name: 'the clipboard',
        write: async (content) => void (copied = await text(Readable.from(content))),
      },
      {},
    );
    return copied;
  },
  async 'reports.containment'({ caseId, analysisId, findingId }) {
    const { containmentOf } = await import('../../../engine/reports/containment/advise.ts');
    return containmentOf(await openResult({ caseId, analysisId }), findingId);
  },
};
