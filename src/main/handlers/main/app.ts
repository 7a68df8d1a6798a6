import { clipboard, nativeTheme } from 'electron';
import { productVersion } from '../../../engine/paths.ts';
import type { appChannels } from '../../../shared/ipc/app.ts';
import { showLog } from '../../about.ts';
import { softwareRendering, useSoftwareRendering } from '../../rendering.ts';
import type { Handlers } from '../types.ts';

export const appHandlers: Handlers<typeof appChannels, 'main'> = {
  'app.info': () => ({
    version: productVersion,
    electron: process.versions.electron,
    platform: process.platform,
    softwareRendering: softwareRendering(),
  }),
  'app.copyText': (text) => clipboard.writeText(text),
  'app.setTheme': (theme) => void (nativeTheme.themeSource = theme),
  'app.useSoftwareRendering': useSoftwareRendering,
  'app.showLog': showLog,
};
