import type { Channels } from '../../../shared/ipc/index.ts';
import type { Handlers } from '../types.ts';
import { appHandlers } from './app.ts';
import { caseHandlers } from './cases.ts';
import { modelHandlers } from './models.ts';
import { preferenceHandlers } from './preferences.ts';
import { reportHandlers } from './reports.ts';
import { exploreHandlers } from './explore.ts';

export const engineHandlers: Handlers<Channels, 'engine'> = {
  ...appHandlers,
  ...exploreHandlers,
  ...caseHandlers,
  ...modelHandlers,
  ...preferenceHandlers,
  ...reportHandlers,
};
