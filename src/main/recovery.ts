import { accessSync, constants } from 'node:fs';
import { app, dialog, type BrowserWindow } from 'electron';
import { explainFailure } from '../engine/failure.ts';
import { dataFolder } from '../engine/paths.ts';
import { relaunch } from './launch.ts';
import { log } from './log.ts';

/** Why the data folder cannot be used, or null. */
export function dataFolderProblem(): string | null {
  try {
    accessSync(dataFolder(), constants.W_OK);
    accessSync(dataFolder('window'), constants.W_OK);
    return null;
  } catch (error) {
    return explainFailure(error).message;
  }
}

export async function offerAnotherDataFolder(problem: string): Promise<void> {
  console.error(problem);
  await app.whenReady();
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message: 'GCT Workbench cannot write to its data folder.',
    detail: `${problem}\n\nNothing in it was changed. A folder chosen here is used until you quit; set GCT_DATA_DIR to use it always.`,
    buttons: ['Use Another Folder…', 'Quit'],
    cancelId: 1,
  });
  const choice =
    response === 0 ? await dialog.showOpenDialog({ properties: ['openDirectory', 'createDirectory'] }) : null;
  if (!choice?.filePaths.length) return app.quit();
  process.env.GCT_DATA_DIR = choice.filePaths[0];
  relaunch();
}

export function offerReloadAfterCrash(window: BrowserWindow): void {
  window.webContents.on('render-process-gone', async (_event, { reason, exitCode }) => {
    if (reason === 'clean-exit') return;
    log(`the page ended: ${reason}, code ${exitCode}`);
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: reason === 'oom' ? 'The window ran out of memory.' : 'The window stopped unexpectedly.',
      detail: 'Your cases and notes are safe. If it happens again, attach Help > Show Log File to a bug report.',
      buttons: ['Reload', 'Quit'],
      cancelId: 1,
    });
    if (response === 0) window.webContents.reload();
    else app.quit();
  });
}

/** The page objects to closing only while it holds a note that could not be saved. */
export function askBeforeLosingNotes(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const response = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'A note could not be saved.',
      detail: 'If you close now, it is lost. Go back to copy it, or to save it once the cause is fixed.',
      buttons: ['Go Back', 'Close Anyway'],
    });
    if (response === 1) event.preventDefault();
  });
}
