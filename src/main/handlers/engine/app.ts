import { dataPath } from '../../../engine/paths.ts';
import type { appChannels } from '../../../shared/ipc/app.ts';
import type { Handlers } from '../types.ts';

export const appHandlers: Handlers<typeof appChannels, 'engine'> = {
  'app.dataFolder': () => dataPath(),
};
