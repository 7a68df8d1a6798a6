import { app, shell } from 'electron';
import { productVersion } from '../engine/paths.ts';
import { logPath } from './log.ts';

export function showAbout(): void {
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: productVersion,
    copyright: `MIT licence. Runs on Electron ${process.versions.electron}.`,
  });
  app.showAboutPanel();
}

export function showLog(): void {
  shell.showItemInFolder(logPath());
}
