import { withStore } from '../../../engine/store/database.ts';
import type { caseChannels } from '../../../shared/ipc/cases.ts';
import type { Handlers } from '../types.ts';

// The save dialog has already asked before an existing file is replaced.
export const caseJobs: Handlers<typeof caseChannels, 'job'> = {
  async 'cases.verify'({ caseId }, context) {
    const { verifyCase } = await import('../../../engine/store/verify.ts');
    return withStore((store) => verifyCase(store, caseId, context));
  },
  async 'cases.export'({ caseId, file }) {
    const { exportCase } = await import('../../../engine/store/archive.ts');
    return withStore((store) => exportCase(store, caseId, { path: file, overwrite: true }));
  },
  async 'cases.import'(path) {
    const { importCase } = await import('../../../engine/store/archive.ts');
    return withStore((store) => importCase(store, path));
  },
  async 'cases.backUp'(path) {
    const { backUp } = await import('../../../engine/store/archive.ts');
    return withStore((store) => backUp(store, { path, overwrite: true }));
  },
  async 'cases.restore'(path) {
    const { restoreBackup } = await import('../../../engine/store/restore.ts');
    return withStore((store) => restoreBackup(store, path));
  },
  async 'cases.salvage'() {
    const { salvageAll } = await import('../../../engine/store/restore.ts');
    return withStore(salvageAll);
  },
};
