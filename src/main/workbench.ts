import { app, type BrowserWindow } from 'electron';
import type { Notice } from '../shared/ipc/wire.ts';
import { grantFile } from './grants.ts';
import { hardenSession } from './hardening.ts';
import { notifier, sendNotice, servePage } from './ipc.ts';
import { installMenu } from './menu.ts';
import { pageUrl, servePageFiles } from './page.ts';
import { Engine } from './processes/engine.ts';
import { Jobs } from './processes/jobs.ts';
import { askBeforeLosingNotes, offerReloadAfterCrash } from './recovery.ts';
import { createWindow } from './window.ts';

/** Opens the window and starts the processes behind it. Resolves once the page has loaded. */
export async function openWorkbench(): Promise<BrowserWindow> {
  hardenSession();
  servePageFiles();
  const forward = (notice: Notice): void => sendNotice(window, notice);
  const engine = new Engine(forward);
  const jobs = new Jobs(forward);
  installMenu((command) => notifier(window)('app.menu', command));
  const window = createWindow();
  servePage(window, engine, jobs);
  offerReloadAfterCrash(window);
  askBeforeLosingNotes(window);

  // Nobody waits for the jobs of a page that is gone.
  window.webContents.on('render-process-gone', () => void jobs.cancelAll());
  window.webContents.on('did-navigate', () => void jobs.cancelAll());
  app.once('will-quit', (event) => {
    event.preventDefault();
    // Electron ignores a quit that comes while it is still handling this one.
    void Promise.all([engine.stop(), jobs.stop()]).then(() => setImmediate(() => app.quit()));
  });

  await window.loadURL(pageUrl);
  jobs.prepare();
  return window;
}

export function showFiles(window: BrowserWindow, paths: string[]): void {
  if (window.isMinimized()) window.restore();
  window.focus();
  if (paths.length > 0)
    notifier(window)(
      'files.opened',
      paths.map((path) => grantFile(path, 'read')),
    );
}
