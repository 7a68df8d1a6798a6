import type { Channels } from '../../../shared/ipc/index.ts';
import type { Handlers } from '../types.ts';
import { appHandlers } from './app.ts';

export const engineHandlers: Handlers<Channels, 'engine'> = {
  ...appHandlers,
};
