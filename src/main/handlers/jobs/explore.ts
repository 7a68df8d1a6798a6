import type { exploreChannels } from '../../../shared/ipc/explore.ts';
import type { Handlers } from '../types.ts';

export const exploreJobs: Handlers<typeof exploreChannels, 'job'> = {
  async 'packets.save'({ file, ...selection }, context) {
    const { saveSelection } = await import('../../../engine/jobs/explore.ts');
    return saveSelection(selection, file, context);
  },
};
