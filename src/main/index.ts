import { app, dialog } from 'electron';
import { explainFailure } from '../engine/failure.ts';
import { dataPath, productVersion } from '../engine/paths.ts';
import { hardenApp } from './hardening.ts';
import { readLaunch, type Launch } from './launch.ts';
import { log, traceOf } from './log.ts';
import { devServer, registerPageScheme } from './page.ts';
import { removeScratch } from './processes/scratch.ts';
import { dataFolderProblem, offerAnotherDataFolder } from './recovery.ts';
import { chooseRendering } from './rendering.ts';
import { openWorkbench, showFiles } from './workbench.ts';

function reportFault(error: unknown): void {
  log(`uncaught in main: ${traceOf(error)}`);
  console.error(error);
  if (app.isPackaged) dialog.showErrorBox(app.name, explainFailure(error).message);
}

function start(launch: Launch): void {
  // `npm run dev` starts the new app while the old one is still quitting.
  if (!devServer && !app.requestSingleInstanceLock(launch)) return app.quit();
  removeScratch();
  log(`GCT Workbench ${productVersion}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`);
  registerPageScheme();
  chooseRendering();

  const workbench = app.whenReady().then(openWorkbench);
  const open = (paths: string[]): void => void workbench.then((window) => showFiles(window, paths));
  open(launch.files);
  app.on('second-instance', (_event, _argv, _folder, second) => open((second as Launch).files));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
}

process.on('uncaughtException', reportFault).on('unhandledRejection', reportFault);
hardenApp();
const launch = readLaunch();
process.env.GCT_DATA_DIR = launch.dataDir ?? dataPath();
// Chromium's profile holds the single-instance lock, so there is one window for each data folder.
app.setPath('userData', dataPath('window'));
const problem = dataFolderProblem();
if (problem) void offerAnotherDataFolder(problem);
else start(launch);
