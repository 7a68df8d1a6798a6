import { z } from 'zod';
import { inEngine, inMain } from './channel.ts';

export interface AppInfo {
  version: string;
  electron: string;
  platform: string;
  softwareRendering: boolean;
}

export const appChannels = {
  'app.info': inMain(z.void()).returns<AppInfo>(),
  'app.copyText': inMain(z.string().max(20_000_000)).returns(),
  /** Makes native menus, dialogs and `prefers-color-scheme` follow the theme. */
  'app.setTheme': inMain(z.enum(['system', 'light', 'dark'])).returns(),
  /** Remembers the choice and restarts the app. */
  'app.useSoftwareRendering': inMain(z.boolean()).returns(),
  'app.showLog': inMain(z.void()).returns(),
  /** Where data is kept, as text to show. */
  'app.dataFolder': inEngine(z.void()).returns<string>(),
};

/** Ids of the page's commands. */
export type MenuCommand =
  | 'open'
  | 'open-folder'
  | 'follow-file'
  | 'follow-folder'
  | 'add-capture'
  | 'analyse-again'
  | 'close-case'
  | 'toggle-sidebar'
  | 'sample'
  | 'export'
  | 'settings'
  | 'palette'
  | 'back'
  | 'forward'
  | 'shortcuts';

export interface AppEvents {
  'app.menu': MenuCommand;
}
