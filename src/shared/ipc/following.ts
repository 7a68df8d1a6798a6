import { z } from 'zod';
import type { FindingEvent, FollowingStatus, NoticeEvent } from '../following.ts';
import { asJob } from './channel.ts';
import { fileToRead } from './files.ts';

export type FollowingNews =
  | { type: 'events'; events: (FindingEvent | NoticeEvent)[] }
  /** What was found before a restart. */
  | { type: 'resumed'; events: FindingEvent[] }
  | { type: 'status'; status: FollowingStatus };

export const followingChannels = {
  /** Runs until it is cancelled. Unless `fresh`, it goes on where it last stopped. */
  'following.run': asJob(z.object({ file: fileToRead, fresh: z.boolean() })).returns<void, FollowingNews>(),
};
