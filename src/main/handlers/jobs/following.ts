import type { followingChannels } from '../../../shared/ipc/following.ts';
import type { Handlers } from '../types.ts';

export const followingJobs: Handlers<typeof followingChannels, 'job'> = {
  async 'following.run'({ file, fresh }, { signal, onProgress, emit }) {
    const { followCapture, stateFolderOf } = await import('../../../engine/jobs/follow.ts');
    await followCapture(file, {
      ...{ signal, onProgress, fresh },
      state: stateFolderOf(file, 'app'),
      onEvents: (events) => emit({ type: 'events', events }),
      onResume: (events) => emit({ type: 'resumed', events }),
      onStatus: (status) => emit({ type: 'status', status }),
    });
  },
};
