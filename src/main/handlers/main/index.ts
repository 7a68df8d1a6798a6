import type { Channels } from '../../../shared/ipc/index.ts';
import type { Handlers } from '../types.ts';
import { appHandlers } from './app.ts';
import { fileHandlers } from './files.ts';
import { wiresharkHandlers } from './wireshark.ts';

export const mainHandlers: Handlers<Channels, 'main'> = {
  ...appHandlers,
  ...wiresharkHandlers,
  ...fileHandlers,
};
